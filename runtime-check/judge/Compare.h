// Whether two versions of a buffer hold the same values.
#pragma once

#include "runtime-check/kernel/Launch.h"

namespace cudalint::runtime {

struct Difference {
  /// The first element that differs, and how many do.
  size_t Index = 0, Count = 0;
  Number Found = 0, Wanted = 0;
  /// No tolerance was stated, and arithmetic of lower precision, such as TF32
  /// or an approximate instruction, could explain all of it.
  bool Slight = false;
};

/// Empty if they agree. Either string may stop short, where the rest is as the
/// kernel found it. Integers are exact unless \p Stated, and NaN equals NaN.
std::optional<Difference> compare(const Buffer &Data, std::string_view Found,
                                  std::string_view Wanted,
                                  std::optional<Tolerance> Stated);

} // namespace cudalint::runtime
