// Texts as terms, and the ways in which such a term may read.
#pragma once

#include "analysis/symbolic/State.h"

#include <string>
#include <vector>

namespace cudalint::symbolic {

/// One way that a text may read.
struct Spelling {
  /// Stand in Text for what is not known, and for a marked number.
  static constexpr char Gap = '\1', MarkedGap = '\2';

  std::string Text;
  const Term *MarkedNumber = nullptr;
  /// The expression that supplied the first digit.
  const Expr *FirstDigit = nullptr;
};

using Spellings = std::vector<Spelling>;

/// Of a string, or of the text that a pointer points to. Unknown numbers in it
/// are told apart if they have one of the marks \p Wanted.
Spellings spell(const Term *Text, const State &S, Marks Wanted = 0);

/// The text that \p E adds to a stream or a string.
const Term *textOf(const Expr *E, State &S);

/// The text of one character, by its code.
const Term *characterOf(const Expr *Code, State &S);

} // namespace cudalint::symbolic
