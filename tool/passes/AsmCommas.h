// nvcc takes the operands of an asm statement with no comma between them, and
// Clang drops the statement. This puts the commas in.
#pragma once

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class AsmCommas {
public:
  /// Sees each token on its way to the parser, and may put a comma before it.
  void mend(clang::Preprocessor &PP, const clang::Token &Next) {
    namespace tok = clang::tok;
    if (Next.is(tok::kw_asm))
      Depth = 0;
    if (Depth < 0)
      return;
    if (std::exchange(AfterOperand, false) && Next.is(tok::string_literal) &&
        !PP.isBacktrackEnabled()) {
      PP.EnterToken(Next, /*IsReinject=*/true);
      // The watcher is handed the very token that the parser gets.
      auto &Comma = const_cast<clang::Token &>(Next);
      clang::SourceLocation Loc = Next.getLocation();
      Comma.startToken();
      Comma.setKind(tok::comma);
      Comma.setLocation(Loc);
    } else if (Next.is(tok::l_paren)) {
      ++Depth;
    } else if (Next.is(tok::r_paren)) {
      AfterOperand = --Depth == 1;
      Depth -= Depth == 0;
    }
  }

private:
  /// The open parentheses of an asm statement, or -1 outside one.
  int Depth = -1;
  bool AfterOperand = false;
};

} // namespace cudalint
