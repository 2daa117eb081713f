// A term multiplied out, so that indices compare however they are written.
// Conversions and wrapping are ignored.
#pragma once

#include "analysis/kernel/terms/Term.h"

#include <map>
#include <vector>

namespace cudalint::kernel {

struct BySerial {
  bool operator()(const Term *L, const Term *R) const {
    return L->Serial < R->Serial;
  }
  bool operator()(const std::vector<const Term *> &L,
                  const std::vector<const Term *> &R) const {
    return std::ranges::lexicographical_compare(L, R, *this);
  }
};

/// Products of terms that are no sums or products, with their coefficients.
struct Polynomial : std::map<std::vector<const Term *>, int64_t, BySerial> {
  /// blockDim and gridDim stay factors where they are constant.
  static Polynomial of(const Term *Root);

  Polynomial less(const Polynomial &Other) const;
  /// The products that depend on any of \p Bits.
  Polynomial partOn(unsigned Bits) const;
  /// What the built-in variable is multiplied by.
  Polynomial factorOf(Op BuiltIn, int Axis) const;
  /// The positive k for which this is k times \p Other, or 0.
  int64_t multipleOf(const Polynomial &Other) const;
  const Term *term(TermPool &Terms) const;
};

/// A count of things, and how many of them a block takes.
struct RoundedUp {
  const Term *Count, *Each;
  /// n / b + 1 has a thread for n itself.
  bool HasSpare = false;
};

/// What \p Blocks is the quotient of, if it is rounded up.
std::optional<RoundedUp> roundedUp(const Term *Blocks, TermPool &Terms);

} // namespace cudalint::kernel
