// The conditions that nvcc's optimiser settles, though C++ does not call them
// constant. Code behind them never reaches the PTX.
#pragma once

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

#include <optional>

namespace cudalint {

/// Folds constant expressions, and tests of local variables that keep a
/// constant initial value.
class ConstantFolder {
public:
  explicit ConstantFolder(const clang::ASTContext &AST) : AST(AST) {}

  /// The variables that \p Fresh declares have not been changed yet.
  std::optional<bool> truthOf(const clang::Expr *Test,
                              const clang::Stmt *Fresh = nullptr);
  std::optional<llvm::APSInt> valueOf(const clang::Expr *Number,
                                      const clang::Stmt *Fresh = nullptr);

private:
  const clang::Expr *heldBy(const clang::Expr *Name, const clang::Stmt *Fresh);
  void noteWrites(const clang::Stmt *Node);

  const clang::ASTContext &AST;
  llvm::DenseSet<const clang::Decl *> Scanned, MayChange;
  llvm::DenseSet<const clang::Expr *> Open;
};

/// The label that \p Value leads to: null if none, and empty if that is
/// unknown.
std::optional<const clang::SwitchCase *>
labelFor(const clang::SwitchStmt &Choice, const llvm::APSInt &Value,
         const clang::ASTContext &AST);

} // namespace cudalint
