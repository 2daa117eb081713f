// What each kernel comes to on each target.
#pragma once

#include "analysis/device/Facts.h"

namespace cudalint {

/// From best to worst.
enum class Support { Works, Unknown, Traps, Empty, Absent, DoesNotBuild };

struct KernelSupport {
  KernelId Id;
  /// On the newest target that has it.
  Location Where;
  std::map<Arch, Support> On;

  ArchSet targets(Support Level) const;
};

/// One entry for each kernel and instantiation, with the targets whose passes
/// have it. Absent and DoesNotBuild are left to the caller.
std::vector<KernelSupport> kernelSupport(const std::vector<PassFacts> &Passes);

} // namespace cudalint
