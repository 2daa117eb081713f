// A statement as it stands in the user's text, and whether others can be put
// beside it.
#pragma once

#include "analysis/Pass.h"

namespace cudalint {

struct StatementSite {
  /// From the statement down to the node that was asked about.
  llvm::SmallVector<const clang::Stmt *> Path;
  /// From the function's body down to the statement that holds it.
  llvm::SmallVector<const clang::Stmt *> Ancestors;
  /// With its semicolon.
  clang::CharSourceRange Range;
  /// The blanks that begin its line, and one more level of them.
  std::string Indent, Step;

  const clang::Stmt *statement() const { return Path.front(); }
  const clang::Stmt *parent() const { return Ancestors.back(); }
  /// Whether further statements can stand beside it without new braces.
  bool isInBlock() const { return llvm::isa<clang::CompoundStmt>(parent()); }
  bool isInMacroArgument() const { return parent()->getBeginLoc().isMacroID(); }
};

/// The innermost written statement of \p Body that holds \p Node. Empty if, in
/// some build, something before it belongs to it: a pragma, an attribute, a
/// macro, or a condition that the tree does not show.
std::optional<StatementSite> statementAround(Pass &P, const clang::Stmt *Body,
                                             const clang::Stmt *Node);

/// Whether the statement ends at the same place in each build, so that text can
/// follow it.
bool hasFixedEnd(Pass &P, const StatementSite &Site);

} // namespace cudalint
