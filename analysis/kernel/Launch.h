// What the host code gives a kernel, as terms over the inputs of its callers.
#pragma once

#include "analysis/kernel/run/Program.h"

namespace cudalint::kernel {

using Sizes = std::array<const Term *, 3>;

struct Launch {
  /// Null for the launch that is assumed where the file has none.
  const clang::Expr *Node = nullptr;
  Sizes Grid{}, Block{};
  /// Null where it is not known.
  const Term *SharedBytes = nullptr;
  /// For each parameter, the parts of it that are known, by their offsets.
  std::vector<std::map<int64_t, Cell>> Arguments;
  /// What was tested on the way.
  Conditions Assumed;
  /// Whether code that was not followed may test its inputs too.
  bool IsDoubted = false;

  bool hasFixedBlock() const {
    return std::ranges::all_of(Block, &Term::IsConstant);
  }
};

using LaunchesByKernel =
    llvm::DenseMap<const clang::FunctionDecl *, std::vector<Launch>>;

/// Runs the file's host code from its outermost callers. Keys are definitions.
LaunchesByKernel findLaunches(Program &Code);

/// The canonical declarations of the kernels and kernel templates that are
/// launched by \p Templates, which have no instance for findLaunches() to run.
llvm::DenseSet<const clang::Decl *>
launchedBy(llvm::ArrayRef<const clang::FunctionDecl *> Templates);

} // namespace cudalint::kernel
