// Seeded damage to a valid input, for the property that a parser either
// accepts or refuses, and never crashes.
#pragma once

#include "support/Refusal.h"

#include <random>
#include <string>

namespace cudalint::runtime {

inline std::string mutate(std::string Text, std::mt19937 &Random) {
  for (unsigned Edits = 1 + Random() % 3; Edits && !Text.empty(); --Edits) {
    size_t At = Random() % Text.size(), Length = 1 + Random() % 8;
    switch (Random() % 8) {
    case 0:
      Text.resize(At);
      break;
    case 1:
    case 2:
      Text.erase(At, Length);
      break;
    case 3:
    case 4:
      Text.insert(At, Text.substr(Random() % Text.size(), Length));
      break;
    case 5:
      Text[At] = static_cast<char>('0' + Random() % 10);
      break;
    default:
      Text[At] = static_cast<char>(Random());
    }
  }
  return Text;
}

/// Why \p Action refuses, or "" if it does not. Other exceptions pass through.
template <class Callable> std::string refusalOf(Callable Action) try {
  Action();
  return "";
} catch (const Refusal &Cause) {
  return Cause.what();
}

} // namespace cudalint::runtime
