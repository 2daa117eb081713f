// The arguments of the host's operations, as the user wrote them.
#pragma once

#include "analysis/kernel/host/HostCode.h"
#include "checks/Check.h"

namespace cudalint::kernel {

enum class Extent { Grid, Block };

/// Null where a launch has no argument of its own for it.
const clang::Expr *writtenExtent(const Operation &Made, Extent Which);

/// Adds a note on the variable that holds the grid or the block, if any.
void noteExtent(const Pass &P, Finding &Fault, const Operation &Made,
                Extent Which);

/// The first node of \p E, or of what its variables are initialised with, that
/// \p Matches. Null if there is none, or if \p E is null.
const clang::Stmt *
findBehind(const clang::Expr *E,
           llvm::function_ref<bool(const clang::Stmt *)> Matches);

/// "'scan'", or "the kernel" where it has no name.
std::string kernelName(const Operation &Made);

/// A C++ file with one of these words may launch a kernel.
inline const std::vector<std::string_view> LaunchWords{
    "cudalaunchkernel", "cudalaunchcooperative", "culaunchkernel",
    "culaunchcooperative"};

} // namespace cudalint::kernel
