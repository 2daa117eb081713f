// Tells function bodies from declarations by tokens alone, which also works on
// the branches that the parser never sees. Where unsure it says "declaration",
// which at worst costs a pass.
#pragma once

#include "clang/Basic/IdentifierTable.h"

namespace cudalint {

class DeclarationScanner {
public:
  /// Takes the next token. Returns the name before it, if that may be one that
  /// the code declares outside a function.
  const clang::IdentifierInfo *next(clang::tok::TokenKind Kind,
                                    const clang::IdentifierInfo *Name);

  bool inBody() const { return BodyDepth > 0; }

private:
  bool declaresPrevious(clang::tok::TokenKind Kind) const;

  /// What the tokens since the last `;`, `{` or `}` hold.
  struct Statement {
    bool SawParentheses = false;
    bool NamesType = false;
    bool NamesNamespace = false;
    bool NamesAlias = false;
    int Parentheses = 0;
  } Current;
  unsigned BodyDepth = 0;
  clang::tok::TokenKind PreviousKind = clang::tok::unknown;
  const clang::IdentifierInfo *PreviousName = nullptr;
  /// Whether the token before the previous one could end a type.
  bool AfterType = false;
};

} // namespace cudalint
