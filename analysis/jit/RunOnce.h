// Which code runs once in a program's life: what only static initialisers,
// std::call_once and its kin lead to.
#pragma once

#include "analysis/jit/JitCall.h"

#include "llvm/ADT/DenseSet.h"

namespace cudalint::jit {

class RunOnce {
public:
  explicit RunOnce(const Pass &P);

  bool covers(const JitCall &Call) const;

private:
  void scanGlobals(const clang::Decl *Declared);
  /// \p Caller is null for an initialiser that runs once.
  void scan(const clang::Stmt *Code, const clang::FunctionDecl *Caller);
  void scanCall(const clang::CallExpr &Call, const clang::FunctionDecl *Caller);
  void addCall(const clang::FunctionDecl *Callee,
               const clang::FunctionDecl *Caller);
  bool covers(const clang::FunctionDecl *Function, unsigned Depth) const;

  llvm::DenseMap<const clang::FunctionDecl *,
                 llvm::SmallDenseSet<const clang::FunctionDecl *, 2>>
      Callers;
  /// The names that are called where they stand, and the functions that are
  /// named otherwise.
  llvm::DenseSet<const clang::Stmt *> Called;
  llvm::DenseSet<const clang::FunctionDecl *> Escaped;
  llvm::DenseSet<const clang::Stmt *> CallsInInitialisers;
};

} // namespace cudalint::jit
