// Each conditional option doubles the paths that may not be merged. Of too
// many, those are kept that show something which no other does: a tracked
// value, the outcome of a condition, a tracker's facts, or an extreme of one of
// its measures. What only a combination of conditions shows may be lost;
// Engine::bypass() tells when that leaves code unreached.
#include "analysis/symbolic/Engine.h"

#include "llvm/ADT/Hashing.h"

using namespace clang;

namespace cudalint::symbolic {

/// In the place of MaxPaths, in a helper and in a run that has cost much.
constexpr size_t MaxPathsInHaste = 4;

namespace {

/// What one path shows.
struct Traits {
  /// Hashes of its tracked values, wherever they are stored.
  SmallVector<size_t> Values;
  SmallVector<int64_t> Measures;
};

} // namespace

static size_t factsOf(const State &S) {
  size_t Hash = S.Marked & S.Run->separatingMarks();
  for (const Tracker *Each : S.Run->trackers())
    Hash = llvm::hash_combine(Hash, Each->signature(S));
  return Hash;
}

static Traits traitsOf(const State &S) {
  Traits Own;
  SmallVector<Value> Tracked;
  auto Add = [&](const Value &V) {
    if (!isTracked(V, S) && !V.has(S.Run->separatingMarks()))
      return;
    Tracked.push_back(V);
    // Of a plain pointer, only what it points to is tracked.
    if (!V.Target || V.IsPinned || V.Marked)
      Own.Values.push_back(S.Cells.signature(nullptr, V, /*IsDetailed=*/true));
    else
      Own.Values.push_back(llvm::hash_combine(V.Source));
  };
  S.Run->scan(S.Cells.size());
  S.Cells.forEach([&](const Place *Where, const Value &V) {
    // A temporary keeps its value when the copy that counts is overwritten.
    if (Where->root()->Kind != Place::Temporary ||
        (S.Result.Target && Where->isWithin(S.Result.Target)))
      Add(V);
  });
  for (const Value &V : llvm::make_second_range(S.Running.Values))
    Add(V);
  Add(S.Result);
  for (const auto &[E, Truth] : S.Running.Decisions)
    Own.Values.push_back(llvm::hash_combine(E, Truth));
  S.Run->notify(&Tracker::measure, Tracked, Own.Measures);
  return Own;
}

/// The paths with the least and the most of a measure, and an even sample.
static llvm::BitVector firstChoice(ArrayRef<Traits> All, size_t Sample) {
  llvm::BitVector Chosen(All.size());
  for (size_t Index = 0; Index < All.front().Measures.size(); ++Index) {
    auto [Least, Most] = std::ranges::minmax_element(
        All, {}, [&](const Traits &Each) { return Each.Measures[Index]; });
    if (Least->Measures[Index] != Most->Measures[Index])
      Chosen.set(Least - All.begin()).set(Most - All.begin());
  }
  for (size_t Taken = 0; Taken < Sample; ++Taken)
    Chosen.set(Taken * (All.size() - 1) / (Sample - 1));
  return Chosen;
}

void thinOut(States &All) {
  Engine &Run = *All.front().Run;
  const FunctionDecl *Function = Run.frame().Where->Function;
  bool Saves = (Run.isInHaste() || Run.frame().IsHelper) &&
               !(Function && Run.Code.Needed.contains(Function->getBody()) &&
                 !Run.isHalfSpent());
  size_t Room = Saves ? MaxPathsInHaste : MaxPaths;
  if (All.size() <= Room)
    return;
  llvm::DenseSet<size_t> Shown;
  for (const State &S : All)
    Shown.insert(factsOf(S));
  if (All.size() < Room + Shown.size())
    return;
  Shown.clear();

  auto AllTraits = llvm::to_vector<0>(llvm::map_range(All, traitsOf));
  llvm::BitVector Kept = firstChoice(AllTraits, Room / 2);
  const State *Previous = &All.front();
  auto ShowsMore = [&](size_t Index) {
    size_t Before = Shown.size(), Compared = 0;
    Shown.insert_range(AllTraits[Index].Values);
    const State &S = All[Index];
    auto Show = [&](const Term *Condition, bool Truth) {
      ++Compared;
      Shown.insert(llvm::hash_combine(Condition->Shape, Truth));
      if (Shown.contains(llvm::hash_combine(Condition->Shape, !Truth)))
        Run.Sampled.insert(Condition);
    };
    if (Previous == &S)
      S.Truths.forEach(Show);
    else
      S.Truths.forEachUnshared(std::exchange(Previous, &S)->Truths, Show);
    Run.scan(Compared);
    return Shown.size() > Before;
  };
  llvm::DenseSet<size_t> Facts;
  for (size_t Index : Kept.set_bits()) {
    ShowsMore(Index);
    Facts.insert(factsOf(All[Index]));
  }
  States Left;
  for (auto [Index, S] : llvm::enumerate(All)) {
    bool IsKept = Kept[Index] || Facts.insert(factsOf(S)).second;
    if (!Kept[Index] && ShowsMore(Index) && !IsKept) {
      // Fewer paths may still reach the end, and show the faults of all.
      IsKept = !Run.isHalfSpent() || Left.size() < Room;
      if (!IsKept)
        Run.dependOn(Run.leaveGap(Limit::Paths));
    }
    if (IsKept)
      Left.push_back(S);
  }
  All = std::move(Left);
}

} // namespace cudalint::symbolic
