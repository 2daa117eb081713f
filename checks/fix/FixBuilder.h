// Turns nodes of the tree into edits of the user's text.
#pragma once

#include "checks/Finding.h"
#include "checks/fix/Statement.h"
#include "checks/fix/Written.h"

namespace cudalint {

/// Joins \p Lines for a place that is already indented by \p Indent. A tab at a
/// line's start stands for \p Step, and directives begin in the first column.
std::string layOut(llvm::ArrayRef<std::string> Lines, llvm::StringRef Indent,
                   llvm::StringRef Step);

class FixBuilder {
public:
  FixBuilder(Pass &P, std::string Title, bool Safe)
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
  /// Says that new text at \p Loc in \p In, which may be null, uses these names
  /// of a library's. \p Header, if any, is the standard header that has them.
  void needs(std::initializer_list<llvm::StringRef> Names,
             llvm::StringRef Header, clang::SourceLocation Loc,
             const clang::FunctionDecl *In);

  /// Adds the fix to \p Fault, unless an edit could not be made or a name
  /// could not be had.
  bool offer(Finding &Fault);

private:
  Pass &P;
  Fix Result;
  bool Impossible = false;
};

} // namespace cudalint
