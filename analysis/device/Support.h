// What each kernel comes to on each target.
#pragma once

#include "analysis/Comparison.h"
#include "analysis/device/Kernels.h"

namespace cudalint {

/// From best to worst.
enum class Support {
  Works,
  Unknown,
  Traps,
  Empty,
  Absent,
  Refused,
  DoesNotBuild
};

struct KernelSupport {
  KernelId Id;
  /// On the newest target that has it.
  Site At;
  std::map<Arch, Support> On;

  ArchSet targets(Support Level) const;
};

/// One entry for each kernel and instantiation, with the targets whose passes
/// have it. It needs the facts Kernels.
std::vector<KernelSupport> kernelSupport(const Comparison &File);

/// The same for exactly \p Archs, of which \p Broken do not build.
std::vector<KernelSupport> supportMatrix(const Comparison &File,
                                         const ArchSet &Archs,
                                         const ArchSet &Broken);

} // namespace cudalint
