// Carries a plan out, and fills in the report's rows.
#pragma once

#include "runtime-check/report/Report.h"
#include "runtime-check/run/Runner.h"
#include "runtime-check/spec/Spec.h"

namespace cudalint::runtime {

/// \p Kernels are those of the current version that are wanted. Without
/// \p Settings nothing is run.
std::vector<Row> executeKernels(const Plan &Work,
                                const std::vector<Kernel> &Kernels,
                                const Spec &Stated,
                                const std::optional<RunSettings> &Settings);

/// \p Libraries is the toolkit's library folder, if one is known.
std::vector<Row> executeProgram(const Plan &Work,
                                const std::filesystem::path &Libraries,
                                const std::optional<RunSettings> &Settings);

} // namespace cudalint::runtime
