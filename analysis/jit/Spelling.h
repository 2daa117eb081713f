// Reads a text back from the terms that the interpreter made of it.
#pragma once

#include "analysis/jit/Value.h"

#include <string>
#include <vector>

namespace cudalint::jit {

struct State;

/// One way that a text may read.
struct Spelling {
  /// Stand in Text for what is not known, and for the device's capability.
  static constexpr char Gap = '\1', CapabilityGap = '\2';

  std::string Text;
  const Term *Capability = nullptr;
  /// The expression that supplied the first digit.
  const clang::Expr *FirstDigit = nullptr;
};

using Spellings = std::vector<Spelling>;

/// Of a string, or of the text that a pointer points to.
Spellings spell(const Term *Text, const State &S);

/// What a buffer holds, or null if single characters have been changed.
const Term *textIn(const Place *Start, const State &S);

} // namespace cudalint::jit
