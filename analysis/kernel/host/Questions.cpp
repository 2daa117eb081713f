// What the inputs of host code can bring about.
#include "analysis/kernel/host/HostCode.h"

namespace cudalint::kernel {

namespace {

/// A constant that a term comes to, and when.
struct Outcome {
  int64_t Value;
  const Term *When;
};
using Choices = std::vector<Outcome>;

} // namespace

/// Further choices of a term are dropped.
constexpr size_t MaxChoices = 64;

static Conditions exactPartsOf(const Term *Condition) {
  Conditions Parts;
  llvm::copy_if(conjunctsOf(Condition), std::back_inserter(Parts),
                [](const Term *Part) { return !Part->dependsOn(Inexact); });
  return Parts;
}

bool HostCode::mayHappen(const Operation &Made, const Term *Also) const {
  const Term *Whole =
      Also ? Code->Terms.both(Made.Condition, Also) : Made.Condition;
  return Code->Z3.satisfy(exactPartsOf(Whole), {}) || Code->Z3.IsUnsure;
}

std::optional<Sample> HostCode::find(const Operation &Made,
                                     const Term *Goal) const {
  if (Goal->IsConstant)
    return Goal->Value && mayHappen(Made) ? std::optional(Sample())
                                          : std::nullopt;
  Variables Free = variablesOf(Goal);
  Conditions All = relatedTo(Free, exactPartsOf(Made.Condition));
  All.insert(All.begin(), Goal);
  // Z3 looks at small numbers only, so large ones are tried first.
  for (int Bits : {9, 17, 21, 26, 30}) {
    std::vector<Sample> Starts{Sample{int64_t(1) << Bits}};
    for (const Term *Variable : variablesOf(Goal))
      Starts.emplace_back(Sample{8}).choose(Variable, int64_t(1) << Bits);
    for (const Sample &Start : Starts)
      if (Start.evaluate(Goal) == 1)
        if (std::optional<Sample> Found = Code->Z3.satisfy(All, Start))
          return Found;
  }
  return Code->Z3.satisfy(All, {});
}

static Choices constantsOf(const Term *Size, TermPool &Terms, int Depth = 0) {
  if (Size->IsConstant)
    return {{Size->Value, Terms.truth(true)}};
  Choices All;
  auto Add = [&](int64_t Value, const Term *When) {
    if (All.size() < MaxChoices)
      All.push_back({Size->Type.wrap(Value), When});
  };
  auto AddWay = [&](const Term *Part, const Term *Test) {
    for (auto [Value, When] : constantsOf(Part, Terms, Depth + 1))
      Add(Value, Terms.both(Test, When));
  };
  if (Depth > 10)
    return All;
  if (Size->Kind == Op::Convert) {
    AddWay(Size->A, Terms.truth(true));
  } else if (Size->Kind == Op::Select) {
    AddWay(Size->B, Size->A);
    AddWay(Size->C, Terms.negate(Size->A));
  } else if (Size->Kind == Op::Min || Size->Kind == Op::Max) {
    for (const Term *Part : {Size->A, Size->B})
      AddWay(Part, Terms.binary(Op::Equal, Size, Part));
  } else if (Size->Kind >= Op::Add && Size->Kind <= Op::Shr) {
    Choices Right = constantsOf(Size->B, Terms, Depth + 1);
    for (auto [L, When] :
         Right.empty() ? Choices() : constantsOf(Size->A, Terms, Depth + 1))
      for (auto [R, AndWhen] : Right)
        Add(compute(Size->Kind, Size->Type, L, R), Terms.both(When, AndWhen));
  }
  return All;
}

std::optional<int64_t> HostCode::largest(const Operation &Made,
                                         const Term *Size,
                                         int64_t Floor) const {
  if (Made.Launched && Made.Launched->IsDoubted && !Size->IsConstant)
    return std::nullopt;
  Choices All = constantsOf(Size, Code->Terms);
  std::ranges::sort(All, std::greater(), &Outcome::Value);
  for (auto [Value, When] : All)
    if (Value > Floor && !When->dependsOn(OnUnseen | Inexact) &&
        mayHappen(Made, When))
      return Value;
  return std::nullopt;
}

const Term *HostCode::threadsOf(const Operation &Made) const {
  TermPool &Terms = Code->Terms;
  const Term *Threads = Terms.constant(1);
  for (const Term *Side : Made.Launched->Block)
    if (!constantsOf(Side, Terms).empty())
      Threads = Terms.binary(Op::Mul, Threads, Terms.convert(Side, Long));
  return Threads;
}

bool HostCode::restsOnUnseenCall(const Term *Size) const {
  llvm::SmallSetVector<const Term *, 16> Parts;
  Parts.insert(Size);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const Term *Part = Parts[Next];
    if (!Part || !Part->dependsOn(OnUnseen))
      continue;
    // What a loop has changed is unseen too, but its Value names no function.
    if (Part->Kind == Op::Input && Part->Value)
      return true;
    if (Part->Kind != Op::Input)
      Parts.insert_range(
          std::array{Part->Kind == Op::Select ? Part->C : Part->A, Part->B});
  }
  return false;
}

} // namespace cudalint::kernel
