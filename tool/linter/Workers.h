// Runs each job in a process of its own, so that a crash, a hang or a lack of
// memory costs one file.
#pragma once

#include "tool/passes/UnitResult.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace cudalint {

struct WorkerLimits {
  unsigned Parallel = 1;
  unsigned Seconds = 900;
  /// Resident, for each worker.
  uint64_t MemoryBytes = uint64_t(8) << 30;
};

/// One for each core, as far as the machine's or the container's memory allows.
unsigned affordableWorkers();

/// Runs \p Work in this process, which was just forked, and then ends it.
[[noreturn]] void runAsWorker(llvm::function_ref<void()> Work);

/// The failure of a worker that is past one of \p Limits.
std::optional<UnitResult>
failureOver(const WorkerLimits &Limits, pid_t Process,
            std::chrono::steady_clock::time_point Start);

/// Calls \p Work in a worker for 0 to \p Count - 1, starting them in order, and
/// \p Done here as each ends. \p Tick is called several times a second.
void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  llvm::function_ref<UnitResult(size_t)> Work,
                  llvm::function_ref<void(size_t, UnitResult)> Done,
                  llvm::function_ref<void()> Tick);

} // namespace cudalint
