// What the host's launches ask of their kernels, as facts to hold against each
// target's pass.
#pragma once

#include "analysis/device/Kernels.h"
#include "analysis/host/UntestedWays.h"

#include <optional>

namespace cudalint::kernel {

struct Demand {
  Site At;
  /// Its name is empty for a driver's handle.
  KernelId Kernel;
  /// The most that the code itself fixes, or 0.
  int64_t Threads = 0, SharedBytes = 0;
  /// The most dynamic shared memory that an opt-in may allow.
  std::optional<int64_t> OptedIn;
  /// The opt-in that falls short or comes too late, or one for another
  /// instance.
  std::optional<Note> NearMiss;
  /// Empty if the code asks about the GPU before it launches.
  UntestedWays Untested;
};

/// Empty except in the host's pass.
struct Demands : std::vector<Demand> {
  explicit Demands(Pass &P);
};

} // namespace cudalint::kernel
