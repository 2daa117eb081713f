// Nodes of the tree as the user wrote them. A node has text only there: not in
// a macro's body, and not in a library.
#pragma once

#include "analysis/Pass.h"

namespace cudalint {

/// Invalid unless the user wrote all of \p Range in one place.
clang::CharSourceRange writtenRange(const Pass &P, clang::SourceRange Range);

/// Empty if \p Range is invalid.
llvm::StringRef textOf(const Pass &P, clang::CharSourceRange Range);

inline llvm::StringRef textOf(const Pass &P, const clang::Stmt *Node) {
  return textOf(P, writtenRange(P, Node->getSourceRange()));
}

/// The text of \p E, in parentheses unless any operator can be put around it
/// in each build.
std::string operandText(Pass &P, const clang::Expr *E);

/// Whether evaluating \p Node once more would change nothing.
bool isPure(const clang::Stmt *Node);

/// The operandText() of an expression that is pure in each build, or "".
std::string repeatableText(Pass &P, const clang::Expr *E);

/// Whether some build may compile the code at \p Loc as C. \p In is null
/// outside functions.
bool mayBeC(const Pass &P, clang::SourceLocation Loc,
            const clang::FunctionDecl *In);

} // namespace cudalint
