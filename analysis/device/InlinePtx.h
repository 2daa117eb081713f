// Turns an asm statement into PTX that ptxas can judge on its own.
#pragma once

#include "clang/AST/Stmt.h"

namespace cudalint {

struct AsmOperand {
  /// The constraint's letter: 'r' for "=r".
  char Constraint = 'r';
  /// For a constant, its text.
  std::string Value;
};

/// One line with no comments, whose braces match and whose operands are
/// declared registers. Empty if \p Template has no instruction, or an unknown
/// operand.
std::string standalonePtx(llvm::StringRef Template,
                          llvm::ArrayRef<AsmOperand> Operands);

std::string standalonePtx(const clang::GCCAsmStmt &Asm, clang::ASTContext &AST);

} // namespace cudalint
