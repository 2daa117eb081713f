// What each kernel allows of a launch, in one pass. Guards can make that differ
// between targets.
#pragma once

#include "analysis/device/Kernels.h"

#include <map>

namespace cudalint {

struct KernelLimit {
  /// From __launch_bounds__, or 0.
  int64_t MaxThreads = 0;
  int64_t StaticSharedBytes = 0;
  bool HasDynamicShared = false;
  Location Where;
};

/// \p Kernel is a definition.
KernelLimit limitOf(Pass &P, const clang::FunctionDecl &Kernel);

/// The first argument of its __launch_bounds__, or 0.
int64_t launchBoundOf(const clang::FunctionDecl &Kernel);

struct KernelLimits : std::map<KernelId, KernelLimit> {
  explicit KernelLimits(Pass &P);
};

} // namespace cudalint
