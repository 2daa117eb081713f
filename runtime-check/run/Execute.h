// Carries a plan out, and fills in the report's rows.
#pragma once

#include "runtime-check/report/Report.h"
#include "runtime-check/spec/Spec.h"

namespace cudalint::runtime {

struct RunSettings {
  Gpu Device;
  std::chrono::milliseconds TimeLimit;
  /// compute-sanitizer; empty to do without.
  std::filesystem::path Sanitizer;
};

/// \p Subject's branches, oldest first, each run through child processes.
/// Architectures whose code is the same make one branch.
std::vector<Branch> runBranches(const Kernel &Subject, const Compiled &Side,
                                const std::vector<Launch> &Launches,
                                const RunSettings &Settings);

/// \p Run under \p Tool of compute-sanitizer.
Sanitized runSanitized(const std::string &Tool, const Branch &Subject,
                       const Compiled &Side, const Launch &Run,
                       const RunSettings &Settings);

/// The rows of the builds and of \p Kernels, which are of the current version.
/// Without \p Settings nothing is run.
std::vector<Row> executeKernels(const Plan &Work,
                                const std::vector<Kernel> &Kernels,
                                const Spec &Stated,
                                const std::optional<RunSettings> &Settings);

/// Fails the cells of \p Rows in which a launch that \p Stated or \p Linted has
/// needs more registers than a block has.
void checkRegisters(const Compiled &Side, const Spec &Stated,
                    const LintReport &Linted, std::vector<Row> &Rows);

/// Runs each witness. If the plan has an earlier version, the findings are of
/// that one, and the current one is their fix.
std::vector<Trial> executeFindings(const Plan &Work,
                                   const std::vector<Finding> &Findings,
                                   const RunSettings &Settings);

/// The program's rows. \p Libraries is the toolkit's library folder, if known.
std::vector<Row> executeProgram(const Plan &Work,
                                const std::filesystem::path &Libraries,
                                const std::optional<RunSettings> &Settings);

} // namespace cudalint::runtime
