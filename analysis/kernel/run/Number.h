// A value in all threads of a block at once: its term, and what it comes to in
// each thread under the run's sample.
#pragma once

#include "analysis/kernel/terms/Term.h"

#include <array>
#include <bit>
#include <memory>

namespace cudalint::kernel {

constexpr int MaxThreads = 1024, WarpSize = 32;

/// Some of a block's threads, by their numbers, which are called lanes.
struct Mask {
  std::array<uint32_t, MaxThreads / WarpSize> Warps{};

  static Mask first(int Count);
  bool operator[](int Lane) const {
    return Warps[Lane / WarpSize] >> Lane % WarpSize & 1;
  }
  void set(int Lane) { Warps[Lane / WarpSize] |= 1U << Lane % WarpSize; }
  Mask operator&(const Mask &Other) const;
  Mask operator|(const Mask &Other) const;
  Mask operator-(const Mask &Other) const;
  bool operator==(const Mask &) const = default;
  bool any() const { return *this != Mask(); }
  int count() const;
  /// -1 if it is empty.
  int lowest() const;

  template <class Visitor> void forEach(Visitor Visit) const {
    for (size_t Warp = 0; Warp < Warps.size(); ++Warp)
      for (uint32_t Bits = Warps[Warp]; Bits; Bits &= Bits - 1)
        Visit(int(Warp * WarpSize + std::countr_zero(Bits)));
  }
};

/// What a condition on data comes to, in a thread where it may go both ways.
constexpr int64_t Maybe = 2;

struct Number {
  const Term *Symbol = nullptr;
  bool IsKnown = false;
  /// Each holds the lanes, or else all have the value All. A condition that is
  /// not known may have Each too, with Maybe in some lanes.
  int64_t All = Maybe;
  std::shared_ptr<int64_t[]> Each;

  int64_t operator[](int Lane) const { return Each ? Each[Lane] : All; }
  /// The value that all of \p Lanes have.
  std::optional<int64_t> commonTo(const Mask &Lanes) const;
};

/// Computes terms and lanes side by side.
class Arithmetic {
public:
  Arithmetic(TermPool &Terms, int Threads) : Terms(Terms), Threads(Threads) {}

  /// Its lanes are known only if it is constant.
  static Number of(const Term *Symbol) {
    return {Symbol, Symbol->IsConstant,
            Symbol->IsConstant ? Symbol->Value : Maybe};
  }
  Number constant(int64_t Value, IntType Type = Long) {
    return of(Terms.constant(Value, Type));
  }
  template <class Function> Number perLane(const Term *Symbol, Function Value) {
    Steps += Threads / LanesOfStep;
    auto Each = std::make_shared_for_overwrite<int64_t[]>(Threads);
    for (int Lane = 0, Count = Threads; Lane < Count; ++Lane)
      Each[Lane] = Value(Lane);
    return {Symbol, true, 0, std::move(Each)};
  }

  Number convert(const Number &A, IntType Type);
  Number negate(const Number &A);
  /// \p B is converted to the type of \p A.
  Number binary(Op Kind, const Number &A, const Number &B);
  Number select(const Number &Test, const Number &Then, const Number &Else);
  /// The lanes in which a condition comes to \p Outcome: 0, 1 or Maybe.
  Mask lanesWhere(const Number &Test, int64_t Outcome);

  TermPool &Terms;
  const int Threads;
  /// The work so far. A node of the tree is a step, and so are this many lanes.
  static constexpr int LanesOfStep = 64;
  int64_t Steps = 0;

private:
  template <Op Kind>
  Number eachOf(const Term *Symbol, const Number &A, const Number &B);
};

} // namespace cudalint::kernel
