// Finds the code that runs from the user's functions leave out, so that it gets
// runs of its own.
#pragma once

#include "analysis/Pass.h"

#include "clang/Analysis/CFG.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::jit {

/// The global variables and the members that have an initialiser.
std::vector<const clang::ValueDecl *> initializedDecls(const Pass &P);

const clang::Expr *initializerOf(const clang::ValueDecl *Decl);

/// The blocks at which unreached code begins, unless a constant condition makes
/// it dead, or it leads to no block that \p IsWanted.
llvm::SmallVector<const clang::CFGBlock *>
unreachedStarts(const clang::CFG &Graph,
                const llvm::DenseSet<const clang::CFGBlock *> &Reached,
                llvm::function_ref<bool(const clang::CFGBlock &)> IsWanted,
                const clang::ASTContext &AST);

} // namespace cudalint::jit
