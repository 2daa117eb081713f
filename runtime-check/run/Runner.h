// Runs a kernel's launches on each of its branches, through child processes.
#pragma once

#include "runtime-check/cuda/Driver.h"
#include "runtime-check/judge/Judge.h"
#include "runtime-check/plan/Plan.h"

#include <chrono>
#include <filesystem>

namespace cudalint::runtime {

struct RunSettings {
  Gpu Device;
  std::chrono::milliseconds TimeLimit;
  /// compute-sanitizer; empty to do without.
  std::filesystem::path Sanitizer;
};

/// Runs all of \p Subject's entries, oldest first. Architectures whose code is
/// the same make one branch.
std::vector<Branch> runBranches(const Kernel &Subject, const Compiled &Side,
                                const std::vector<Launch> &Launches,
                                const RunSettings &Settings);

} // namespace cudalint::runtime
