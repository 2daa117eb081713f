// Tells function bodies from declarations by tokens alone, which also works on
// the branches that the parser never sees. Where unsure it says "declaration",
// which at worst costs a pass.
#pragma once

#include "clang/Basic/IdentifierTable.h"

namespace cudalint {

class DeclarationScanner {
public:
  /// A name that the code may declare outside functions.
  struct Declared {
    const clang::IdentifierInfo *Name = nullptr;
    unsigned TypeDepth = 0;
    bool IsFunction = false;
  };

  /// Takes the next token, which may show the one before it to be such a name.
  Declared next(clang::tok::TokenKind Kind, const clang::IdentifierInfo *Name);

  /// The same for statements. It shows the names of local variables and types.
  const clang::IdentifierInfo *nextInBody(clang::tok::TokenKind Kind,
                                          const clang::IdentifierInfo *Name);

  /// Whether the next token, of \p Kind, makes a `using namespace`.
  bool opensNamespace(clang::tok::TokenKind Kind) const {
    return PreviousKind == clang::tok::kw_using &&
           Kind == clang::tok::kw_namespace;
  }

  bool inBody() const { return BodyDepth > 0; }
  bool inInitializers() const {
    return Current.PastColon && !Current.NamesType;
  }
  /// How many classes are open.
  unsigned typeDepth() const { return TypeDepth; }

private:
  bool declaresPrevious(clang::tok::TokenKind Kind) const;

  /// What the tokens since the last `;`, `{` or `}` hold.
  struct Statement {
    bool SawParentheses = false;
    bool NamesType = false;
    bool NamesNamespace = false;
    bool NamesAlias = false;
    bool Specialises = false;
    /// Base classes or member initialisers follow.
    bool PastColon = false;
    int Parentheses = 0;
  } Current;
  unsigned BodyDepth = 0, TypeDepth = 0;
  /// For each open brace outside bodies, whether it began a class.
  llvm::SmallVector<bool> OpensType;
  clang::tok::TokenKind PreviousKind = clang::tok::unknown;
  const clang::IdentifierInfo *PreviousName = nullptr;
  /// Whether the token before the previous one could end a type.
  bool AfterType = false;
};

} // namespace cudalint
