// Turns nodes of the tree into edits of the user's text. A node can be edited
// only where the user wrote it: not in a macro's body, and not in a library.
#pragma once

#include "analysis/Pass.h"
#include "checks/Finding.h"

namespace cudalint {

/// A statement as it stands in the user's text.
struct StatementSite {
  /// From the statement down to the node that was asked about.
  llvm::SmallVector<const clang::Stmt *> Path;
  /// With its semicolon.
  clang::CharSourceRange Range;
  /// The statement that holds it.
  const clang::Stmt *Parent = nullptr;
  /// The blanks that begin its line, and one more level of them.
  std::string Indent, Step;

  const clang::Stmt *statement() const { return Path.front(); }
  /// Whether further statements can stand beside it without new braces.
  bool isInBlock() const { return llvm::isa<clang::CompoundStmt>(Parent); }
};

/// The innermost written statement of \p Body that holds \p Node.
std::optional<StatementSite> statementAround(const Pass &P,
                                             const clang::Stmt *Body,
                                             const clang::Stmt *Node);

/// Invalid unless the user wrote all of \p Range in one place.
clang::CharSourceRange writtenRange(const Pass &P, clang::SourceRange Range);

/// Empty if \p Range is invalid.
llvm::StringRef textOf(const Pass &P, clang::CharSourceRange Range);

inline llvm::StringRef textOf(const Pass &P, const clang::Stmt *Node) {
  return textOf(P, writtenRange(P, Node->getSourceRange()));
}

/// The text of \p E, in parentheses unless any operator can be put around it.
std::string operandText(const Pass &P, const clang::Expr *E);

/// Joins \p Lines for a place that is already indented by \p Indent. A tab at a
/// line's start stands for \p Step, and directives begin in the first column.
std::string layOut(llvm::ArrayRef<std::string> Lines, llvm::StringRef Indent,
                   llvm::StringRef Step);

class FixBuilder {
public:
  FixBuilder(const Pass &P, std::string Title, bool Safe)
      : P(P), Result{std::move(Title), Safe} {}

  void replace(clang::CharSourceRange Range, const llvm::Twine &Text);
  void replace(const clang::Stmt *Node, const llvm::Twine &Text) {
    replace(writtenRange(P, Node->getSourceRange()), Text);
  }
  void insert(clang::SourceLocation At, const llvm::Twine &Text) {
    replace(clang::CharSourceRange::getCharRange(At, At), Text);
  }
  /// Puts lines before and after a statement, and braces around all if
  /// \p Braced.
  void surround(const StatementSite &Site, std::vector<std::string> Before,
                std::vector<std::string> After, bool Braced);
  /// \p Header is a C or C++ standard header: "stdio.h".
  void include(llvm::StringRef Header);

  /// Adds the fix to \p Fault, unless an edit could not be made.
  bool offer(Finding &Fault);

private:
  const Pass &P;
  Fix Result;
  bool Impossible = false;
};

} // namespace cudalint
