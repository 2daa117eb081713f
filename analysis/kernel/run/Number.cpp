#include "analysis/kernel/run/Number.h"

#include <algorithm>

namespace cudalint::kernel {

Mask Mask::first(int Count) {
  Mask Lanes;
  std::fill_n(Lanes.Warps.begin(), Count / WarpSize, ~0U);
  if (Count % WarpSize)
    Lanes.Warps[Count / WarpSize] = (1U << Count % WarpSize) - 1;
  return Lanes;
}

static Mask combine(Mask L, const Mask &R, auto Operation) {
  std::ranges::transform(L.Warps, R.Warps, L.Warps.begin(), Operation);
  return L;
}

Mask Mask::operator&(const Mask &Other) const {
  return combine(*this, Other, std::bit_and());
}

Mask Mask::operator|(const Mask &Other) const {
  return combine(*this, Other, std::bit_or());
}

Mask Mask::operator-(const Mask &Other) const {
  return combine(*this, Other, [](uint32_t L, uint32_t R) { return L & ~R; });
}

int Mask::count() const {
  int Count = 0;
  for (uint32_t Bits : Warps)
    Count += std::popcount(Bits);
  return Count;
}

int Mask::lowest() const {
  for (size_t Warp = 0; Warp < Warps.size(); ++Warp)
    if (Warps[Warp])
      return Warp * WarpSize + std::countr_zero(Warps[Warp]);
  return -1;
}

std::optional<int64_t> Number::commonTo(const Mask &Lanes) const {
  if (!IsKnown || !Each)
    return IsKnown ? std::optional(All) : std::nullopt;
  int64_t First = Each[std::max(Lanes.lowest(), 0)];
  bool Differs = false;
  Lanes.forEach([&](int Lane) { Differs |= Each[Lane] != First; });
  return Differs ? std::nullopt : std::optional(First);
}

Number Arithmetic::convert(const Number &A, IntType Type) {
  IntType From = A.Symbol->Type;
  if (From == Type)
    return A;
  const Term *Symbol = Terms.convert(A.Symbol, Type);
  if (!A.IsKnown)
    return of(Symbol);
  if (Type.Bits == 64 || (Type.Bits > From.Bits && !From.IsSigned))
    return {Symbol, true, A.All, A.Each};
  auto Converted = [&, Type](int Lane) {
    return Type == Bool ? A[Lane] != 0 : Type.wrap(A[Lane]);
  };
  return A.Each ? perLane(Symbol, Converted)
                : Number{Symbol, true, Converted(0)};
}

Number Arithmetic::negate(const Number &A) {
  const Term *Symbol = Terms.negate(A.Symbol);
  auto Negated = [&](int Lane) { return A[Lane] == Maybe ? Maybe : !A[Lane]; };
  Number Result =
      A.Each ? perLane(Symbol, Negated) : Number{Symbol, true, Negated(0)};
  Result.IsKnown = A.IsKnown;
  return Result;
}

template <Op Kind>
Number Arithmetic::eachOf(const Term *Symbol, const Number &A,
                          const Number &B) {
  const int64_t *L = A.Each.get(), *R = B.Each.get();
  int64_t AllL = A.All, AllR = B.All;
  IntType Type = A.Symbol->Type;
  // Division is slow, and most divisors are powers of two.
  if ((Kind == Op::Div || Kind == Op::Rem) && !R && AllR > 0 &&
      std::has_single_bit(uint64_t(AllR)))
    return perLane(Symbol, [=, Bits = std::countr_zero(uint64_t(AllR))](int I) {
      return L[I] < 0          ? compute(Kind, Type, L[I], AllR)
             : Kind == Op::Div ? L[I] >> Bits
                               : L[I] & (AllR - 1);
    });
  return perLane(Symbol, [=](int Lane) {
    return compute(Kind, Type, L ? L[Lane] : AllL, R ? R[Lane] : AllR);
  });
}

Number Arithmetic::binary(Op Kind, const Number &A, const Number &Other) {
  Number B = convert(Other, A.Symbol->Type);
  const Term *Symbol = Terms.binary(Kind, A.Symbol, B.Symbol);
  if (Symbol->IsConstant)
    return of(Symbol);
  if (Kind == Op::Both || Kind == Op::Either) {
    auto Joined = [&, Decides = int64_t(Kind == Op::Either)](int Lane) {
      return A[Lane] == Decides || B[Lane] == Decides ? Decides
             : A[Lane] == Maybe                       ? Maybe
                                                      : B[Lane];
    };
    Number Result = A.Each || B.Each ? perLane(Symbol, Joined)
                                     : Number{Symbol, true, Joined(0)};
    Result.IsKnown = Result.Each ? A.IsKnown && B.IsKnown : Result.All != Maybe;
    return Result;
  }
  if (Symbol == A.Symbol || Symbol == B.Symbol)
    return Symbol == A.Symbol ? A : B;
  if (!A.IsKnown || !B.IsKnown)
    return of(Symbol);
  if (!A.Each && !B.Each)
    return {Symbol, true, compute(Kind, A.Symbol->Type, A.All, B.All)};
  // One loop for each operation, which the compiler can then vectorise.
  static constexpr auto Loops = []<size_t... I>(std::index_sequence<I...>) {
    return std::array{&Arithmetic::eachOf<Op(int(Op::Add) + I)>...};
  }(std::make_index_sequence<int(Op::Both) - int(Op::Add)>());
  return (this->*Loops[int(Kind) - int(Op::Add)])(Symbol, A, B);
}

Number Arithmetic::select(const Number &Test, const Number &Then,
                          const Number &Other) {
  Number Else = convert(Other, Then.Symbol->Type);
  const Term *Symbol = Terms.select(Test.Symbol, Then.Symbol, Else.Symbol);
  if (Symbol->IsConstant)
    return of(Symbol);
  if (Test.IsKnown && !Test.Each) {
    Number Result = Test.All ? Then : Else;
    Result.Symbol = Symbol;
    return Result;
  }
  if (!Test.IsKnown || !Then.IsKnown || !Else.IsKnown)
    return Then.Symbol == Else.Symbol ? Then : of(Symbol);
  return perLane(
      Symbol, [&](int Lane) { return Test[Lane] ? Then[Lane] : Else[Lane]; });
}

Mask Arithmetic::lanesWhere(const Number &Test, int64_t Outcome) {
  if (!Test.Each)
    return Mask::first(Test.All == Outcome ? Threads : 0);
  Steps += Threads / LanesOfStep;
  Mask Lanes;
  for (int First = 0; First < Threads; First += WarpSize) {
    uint32_t Bits = 0;
    for (int I = 0, Count = std::min(WarpSize, Threads - First); I < Count; ++I)
      Bits |= uint32_t(Test.Each[First + I] == Outcome) << I;
    Lanes.Warps[First / WarpSize] = Bits;
  }
  return Lanes;
}

} // namespace cudalint::kernel
