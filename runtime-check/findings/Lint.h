// Asks the linter about a source, in a process of its own, since the verifier
// has no LLVM.
#pragma once

#include "runtime-check/compile/Compile.h"

namespace cudalint::runtime {

/// The JSON report of \p Checks on \p Source, with the flags of \p Job. Refuses
/// if there is no linter, or it fails.
std::string lint(const std::filesystem::path &Source, const CompileJob &Job,
                 const std::string &Checks, const std::string &CudaPath);

} // namespace cudalint::runtime
