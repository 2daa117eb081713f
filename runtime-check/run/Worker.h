// The verifier's only code that launches a kernel. It runs in a child process,
// since a fault spoils the context and only exiting stops an endless kernel.
#pragma once

#include "runtime-check/kernel/Launch.h"
#include "runtime-check/support/Child.h"

namespace cudalint::runtime {

/// Each launch is repeated, to show whether its results vary.
constexpr unsigned Repetitions = 3;

struct LaunchRequest {
  std::string Ptx, Symbol;
  bool CanTrap = false, SyncsGrid = false, UnderSanitizer = false;
  /// For one run of the kernel.
  std::chrono::milliseconds TimeLimit{};
  std::vector<Launch> Launches;
};
CUDALINT_FIELDS(LaunchRequest, Ptx, Symbol, CanTrap, SyncsGrid, UnderSanitizer,
                TimeLimit, Launches)

/// An outcome for each launch, up to the first that neither finishes nor is
/// rejected.
extern const ChildJob<std::vector<Outcome>, const LaunchRequest &> WorkerJob;

} // namespace cudalint::runtime
