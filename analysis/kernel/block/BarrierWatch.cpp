#include "analysis/kernel/block/BarrierWatch.h"

namespace cudalint::kernel {

/// A primitive waits for the lanes in its mask. That ends if they exit, or make
/// the same call in another branch, and not if they wait for it in turn.
void BarrierWatch::settleWarps(Spot At, const Mask &Lanes, bool IsBarrier) {
  std::erase_if(Primitives, [&](Partial &Earlier) {
    Mask Late = Earlier.Missing.front().Lanes & Lanes;
    if (!Late.any())
      return false;
    if (IsBarrier || (Earlier.Present & Lanes).any()) {
      Earlier.Fault.Absent = Late.lowest();
      Earlier.Fault.Present =
          (Earlier.Present - Mask::first(Late.lowest() / WarpSize * WarpSize))
              .lowest();
      Earlier.Fault.Other = At;
      Found.push_back(Earlier.Fault);
    }
    return true;
  });
}

void BarrierWatch::meet(Spot At, const Path &On, const Mask &Missing,
                        int64_t Members) {
  size_t Before = Primitives.size(), Faults = Found.size();
  settleWarps(At, On.Lanes, false);
  bool AnswersOne = Primitives.size() < Before && Found.size() == Faults;
  if (Missing.any() && !AnswersOne &&
      llvm::none_of(Primitives, [&](const Partial &Known) {
        return Known.Present == On.Lanes;
      }))
    Primitives.push_back(
        {{Divergence::MaskNamesAbsent, At, 0, 0, On.Whole, Members},
         On.Lanes,
         {{Missing, 0}}});
}

bool BarrierWatch::pass(Spot At, const Path &On, int64_t Time,
                        std::vector<Absent> Missing) {
  settleWarps(At, On.Lanes, true);
  if (Passed || !Missing.empty()) {
    std::vector<int> Counts = Passed ? *Passed : std::vector<int>(Threads);
    On.Lanes.forEach([&](int Lane) { ++Counts[Lane]; });
    Mask Live = On.Lanes;
    for (const Absent &Group : Missing)
      Live = Live | Group.Lanes;
    bool AreEqual = true;
    Live.forEach([&, First = Counts[Live.lowest()]](int Lane) {
      AreEqual &= Counts[Lane] == First;
    });
    if (!AreEqual) {
      Passed = std::make_shared<std::vector<int>>(std::move(Counts));
      Barriers.push_back(
          {{Divergence::Skipped, At, On.Lanes.lowest(), 0, On.Whole},
           On.Lanes,
           std::move(Missing),
           Time});
      return false;
    }
  }
  Passed = nullptr;
  Barriers.clear();
  Writes.clear();
  return true;
}

void BarrierWatch::lose() {
  Passed = nullptr;
  Barriers.clear();
  Primitives.clear();
}

void BarrierWatch::finish(llvm::ArrayRef<Mask> Returns) {
  for (Partial &Barrier : Barriers)
    for (const Absent &Group : Barrier.Missing) {
      Mask GoingOn;
      for (const Absent &Write : Writes)
        if (Write.Since > Group.Since)
          GoingOn = GoingOn | Write.Lanes;
      // What a thread does just before it returns alone is an early return.
      for (const Mask &Lanes : Returns)
        if (!(Lanes & Barrier.Present).any())
          GoingOn = GoingOn - Lanes;
      for (const Partial &Later : Barriers)
        if (Later.Time > Barrier.Time &&
            (Later.Present & Barrier.Present).any())
          GoingOn = GoingOn | Later.Present;
      Mask Short;
      (GoingOn & Group.Lanes).forEach([&](int Lane) {
        if ((*Passed)[Lane] < (*Passed)[Barrier.Fault.Present])
          Short.set(Lane);
      });
      if (Barrier.Fault.Absent = Short.lowest(); Short.any())
        return Found.push_back(Barrier.Fault);
    }
}

} // namespace cudalint::kernel
