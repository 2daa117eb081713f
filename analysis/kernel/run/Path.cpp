#include "analysis/kernel/run/Path.h"

namespace cudalint::kernel {

Paths::Paths(Arithmetic &Math) : Math(Math) {
  Mask Lanes = Mask::first(Math.Threads);
  const Term *Always = Math.Terms.truth(true);
  All.push_back({nullptr, Always, Always, Lanes, Lanes});
}

const Path *Paths::add(const Path *From, const Term *Condition,
                       const Mask &Lanes, const Mask &Sure, Choice Kind) {
  if (Condition->IsConstant)
    return Condition->Value ? From : nullptr;
  // `i < n` leaves every thread of some block, and `threadIdx.x < n` does not.
  bool Limits =
      Condition->dependsOn(OnGuess) &&
      (Kind != Choice::Branch || Condition->dependsOn(OnThread)) &&
      (!Condition->dependsOn(OnBlock) || Condition->dependsOn(OnData));
  unsigned Repeats = Kind == Choice::NextIteration ? Condition->Depends : 0;
  return &All.emplace_back(
      Path{From, Condition, Math.Terms.both(From->Whole, Condition), Lanes,
           Sure, From->Length + 1, From->Doubts + (Lanes != Sure),
           From->IsLimitedByGuess || Limits, From->RepeatsOn | Repeats});
}

const Path *Paths::where(const Path *From, const Number &Test, Choice Kind) {
  if (!From || Test.Symbol->IsConstant)
    return Test.All ? From : nullptr;
  Mask Sure = From->Lanes & Math.lanesWhere(Test, 1);
  return add(From, Test.Symbol,
             Test.IsKnown ? Sure : From->Lanes - Math.lanesWhere(Test, 0), Sure,
             Kind);
}

const Term *Paths::conditionOf(const Path *From, const Path *Taken) {
  // The whole condition says the same within From, and costs nothing to make.
  if (Taken->Length > From->Length + 8)
    return Taken->Whole;
  return Taken->Length <= From->Length
             ? Math.Terms.truth(true)
             : Math.Terms.both(conditionOf(From, Taken->Parent),
                               Taken->Condition);
}

static Mask surelyOn(const Path *From, const Path *Taken) {
  Mask Sure = Taken->Lanes;
  for (; Taken->Doubts > From->Doubts; Taken = Taken->Parent)
    Sure = Sure & Taken->Sure;
  return Sure;
}

const Path *Paths::without(const Path *From,
                           llvm::ArrayRef<const Path *> Exits) {
  const Term *Stays = Math.Terms.truth(true);
  Mask Lanes = From->Lanes, Sure = Lanes;
  for (const Path *Exit : Exits) {
    Stays = Math.Terms.both(Stays, Math.Terms.negate(conditionOf(From, Exit)));
    Lanes = Lanes - surelyOn(From, Exit);
    Sure = Sure - Exit->Lanes;
  }
  return add(From, Stays, Lanes, Sure, Choice::Branch);
}

Number Paths::reaches(const Path *From, const Path *Taken) {
  const Term *Symbol = conditionOf(From, Taken);
  if (Taken->Doubts > From->Doubts && Taken->Lanes.any())
    return Arithmetic::of(Symbol);
  if (Taken->Lanes == From->Lanes || !Taken->Lanes.any())
    return {Symbol, true, Taken->Lanes == From->Lanes};
  return Math.perLane(Symbol, [&](int Lane) { return Taken->Lanes[Lane]; });
}

} // namespace cudalint::kernel
