#include "analysis/kernel/terms/Polynomial.h"

#include "llvm/ADT/STLExtras.h"

namespace cudalint::kernel {

/// A larger product stays one factor.
constexpr size_t MaxProducts = 32;
constexpr unsigned MaxDepth = 20;

static void add(Polynomial &Sum, const Polynomial::key_type &Factors, int64_t L,
                int64_t R) {
  int64_t &Coefficient = Sum[Factors];
  Coefficient = uint64_t(Coefficient) + uint64_t(L) * uint64_t(R);
  if (!Coefficient)
    Sum.erase(Factors);
}

Polynomial Polynomial::of(const Term *Root) {
  Root = Root->bare();
  Polynomial Sum;
  bool IsShift = Root->Kind == Op::Shl && Root->B->IsConstant &&
                 uint64_t(Root->B->Value) < 32;
  bool IsShallow = Root->Depth <= MaxDepth;
  if (Root->IsConstant && !Root->Depends) {
    add(Sum, {}, Root->Value, 1);
  } else if (IsShallow && (Root->Kind == Op::Add || Root->Kind == Op::Sub)) {
    Sum = of(Root->A);
    for (const auto &[Factors, Coefficient] : of(Root->B))
      add(Sum, Factors, Coefficient, Root->Kind == Op::Add ? 1 : -1);
  } else if (IsShallow && IsShift) {
    for (const auto &[Factors, Coefficient] : of(Root->A))
      add(Sum, Factors, Coefficient, int64_t(1) << Root->B->Value);
  } else if (IsShallow && Root->Kind == Op::Mul) {
    Polynomial Right = of(Root->B);
    for (const auto &[Some, L] : of(Root->A))
      for (const auto &[Others, R] : Right) {
        key_type Factors;
        std::ranges::merge(Some, Others, std::back_inserter(Factors),
                           [](auto *A, auto *B) { return BySerial()(A, B); });
        add(Sum, Factors, L, R);
      }
  } else {
    Sum[{Root}] = 1;
  }
  return Sum.size() > MaxProducts ? Polynomial{{{{Root}, 1}}} : Sum;
}

Polynomial Polynomial::less(const Polynomial &Other) const {
  Polynomial Rest = *this;
  for (const auto &[Factors, Coefficient] : Other)
    add(Rest, Factors, Coefficient, -1);
  return Rest;
}

Polynomial Polynomial::partOn(unsigned Bits) const {
  Polynomial Part;
  for (const auto &Product : *this)
    if (llvm::any_of(Product.first,
                     [&](const Term *T) { return T->dependsOn(Bits); }))
      Part.insert(Product);
  return Part;
}

Polynomial Polynomial::factorOf(Op BuiltIn, int Axis) const {
  Polynomial Factor;
  for (const auto &[Factors, Coefficient] : *this)
    if (key_type Rest = Factors; std::erase_if(Rest, [&](const Term *T) {
          return T->Kind == BuiltIn && T->Axis == Axis;
        }))
      Factor[Rest] = Coefficient;
  return Factor;
}

int64_t Polynomial::multipleOf(const Polynomial &Other) const {
  if (empty() || size() != Other.size() || Other.begin()->second < 0)
    return 0;
  int64_t Ratio = begin()->second / Other.begin()->second;
  for (const auto &[Mine, Theirs] : llvm::zip(*this, Other))
    if (Mine.first != Theirs.first ||
        Mine.second != compute(Op::Mul, Long, Theirs.second, Ratio))
      return 0;
  return std::max<int64_t>(Ratio, 0);
}

const Term *Polynomial::term(TermPool &Terms) const {
  const Term *Sum = Terms.constant(0);
  for (const auto &[Factors, Coefficient] : *this) {
    const Term *Product = Terms.constant(Coefficient);
    for (const Term *Factor : Factors)
      Product = Terms.binary(Op::Mul, Product, Terms.convert(Factor, Long));
    Sum = Terms.binary(Op::Add, Sum, Product);
  }
  return Sum;
}

static bool isSame(const Term *L, const Term *R) {
  return L->bare() == R->bare() || (L->IsConstant && R->is(L->Value));
}

/// The n of n + Addend or Addend + n, or null.
static const Term *besides(const Term *Sum, const Term *Addend) {
  Sum = Sum->bare();
  return Sum->Kind != Op::Add     ? nullptr
         : isSame(Sum->B, Addend) ? Sum->A
         : isSame(Sum->A, Addend) ? Sum->B
                                  : nullptr;
}

/// The n of n - 1, or null.
static const Term *lessOne(const Term *Difference) {
  Difference = Difference->bare();
  return Difference->Kind == Op::Sub && Difference->B->is(1) ? Difference->A
                                                             : nullptr;
}

std::optional<RoundedUp> roundedUp(const Term *Blocks, TermPool &Terms) {
  Blocks = Blocks->bare();
  const Term *Quotient = Blocks, *Count = nullptr;
  if (Blocks->Kind == Op::Add)
    Quotient = (Blocks->A->bare()->Kind == Op::Div ? Blocks->A : Blocks->B);
  if (Quotient = Quotient->bare(); Quotient->Kind != Op::Div)
    return std::nullopt;
  const Term *Each = Quotient->B, *Dividend = Quotient->A;
  const Term *Short = lessOne(Dividend);
  if (Quotient == Blocks) {
    // (n + b - 1) / b, and (n + (b - 1)) / b
    Count =
        Short ? besides(Short, Each)
              : besides(Dividend, Terms.binary(Op::Sub, Each,
                                               Terms.constant(1, Each->Type)));
  } else if (const Term *Extra = besides(Blocks, Quotient); Extra->is(1)) {
    // (n - 1) / b + 1
    if (!Short)
      return RoundedUp{Dividend, Each, true};
    Count = Short;
  } else if (!Extra->IsConstant) {
    // n / b + (n % b != 0)
    if (anyPart(Extra, [&](const Term *Part) {
          return Part->Kind == Op::Rem && isSame(Part->A, Dividend);
        }))
      Count = Dividend;
  }
  return Count ? std::optional(RoundedUp{Count, Each}) : std::nullopt;
}

} // namespace cudalint::kernel
