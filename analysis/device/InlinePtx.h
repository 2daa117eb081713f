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

/// What a statement's text has outside all braces.
struct PtxScope {
  /// Those with an operand or `%=` in their name differ, and are left out.
  std::vector<std::string> Labels;
  /// Whether it declares registers or variables there.
  bool Declares = false;
  int DepthAfter = 0;
};

/// \p Depth is the number of braces that earlier statements have left open.
PtxScope outermostScopeOf(llvm::StringRef Template, int Depth);

} // namespace cudalint
