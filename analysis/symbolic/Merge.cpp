// Keeps the number of paths small. Two paths stay apart while they disagree on
// what a tracker cares for; the conditions that chose them then stay known too,
// so a later test of the same condition goes the same way.
#include "analysis/symbolic/Engine.h"

#include "llvm/ADT/Hashing.h"

using namespace clang;

namespace cudalint::symbolic {

/// Up to this many paths may differ in ordinary numbers and pointers.
constexpr size_t MaxDetailedStates = 6;
constexpr size_t MaxStates = 48;

static Value joinValues(Universe &World, const Value &Left,
                        const Value &Right) {
  if (Left.isSameAs(Right))
    return Left;
  Term Either{.Kind = Term::Either,
              .Operands = {World.termOf(Left), World.termOf(Right)}};
  Either.Holds = Either.Operands[0]->Holds;
  if (ArrayRef<const Place *> More = Either.Operands[1]->Holds;
      !More.empty() && More != Either.Holds) {
    PlaceSet Held(Either.Holds.begin(), Either.Holds.end());
    Held.insert_range(More);
    Either.Holds = World.holding(Held.getArrayRef());
  }
  Value Joined = World.symbol(std::move(Either));
  if (Left.Source == Right.Source && Left.Original == Right.Original) {
    Joined.Source = Left.Source;
    Joined.Original = Left.Original;
    Joined.IsPinned = Left.IsPinned;
  }
  return Joined;
}

template <class Map> static void intersect(Map &Kept, const Map &Other) {
  Map Common;
  for (const auto &Fact : Kept)
    if (auto Match = Other.find(Fact.first);
        Match != Other.end() && Match->second == Fact.second)
      Common.insert(Fact);
  Kept = std::move(Common);
}

/// Whether a place is in an object that the path has not created.
static bool isAbsentFrom(const State &S, const Place *Part) {
  const Place *Root = Part->root();
  return (Root->Owner || Root->Kind == Place::Heap) && !S.Cells.contains(Root);
}

void State::join(const State &Other) {
  // Two different failures still make a failure.
  SmallVector<const Term *> NonZero;
  auto Join = [&](const Value &Mine, const Value &Theirs) {
    Value Joined = joinValues(*World, Mine, Theirs);
    if (Joined.Sym && truthOf(Mine) == true && Other.truthOf(Theirs) == true)
      NonZero.push_back(Joined.Sym);
    return Joined;
  };

  SmallVector<std::pair<const Place *, Value>> Changed;
  for (const auto &[Where, Mine] : Cells)
    if (!isAbsentFrom(Other, Where))
      if (Value Theirs = Other.load(Where); !Mine.isSameAs(Theirs))
        Changed.emplace_back(Where, Join(Mine, Theirs));
  for (const auto &[Where, Theirs] : Other.Cells)
    if (!Cells.contains(Where))
      Changed.emplace_back(Where, isAbsentFrom(*this, Where)
                                      ? Theirs
                                      : Join(load(Where), Theirs));
  for (const auto &[Where, Joined] : Changed)
    Cells[Where] = Joined;

  for (const auto &[E, Theirs] : Other.Running.Values)
    if (auto [Mine, IsNew] = Running.Values.try_emplace(E, Theirs); !IsNew)
      Mine->second = Join(Mine->second, Theirs);
  for (const auto &[Head, Theirs] : Other.Running.Loops)
    if (LoopProgress &Mine = Running.Loops[Head]; Theirs.Cost > Mine.Cost)
      Mine = Theirs;
  for (const auto &[Loop, Theirs] : Other.Running.Guesses)
    Running.Guesses[Loop] = std::max(Running.Guesses.lookup(Loop), Theirs);
  Running.ToDestroy.insert_range(Other.Running.ToDestroy);
  Result = Join(Result, Other.Result);
  intersect(Truths, Other.Truths);
  intersect(Equalities, Other.Equalities);
  for (const Term *Joined : NonZero)
    assume(Value::symbol(Joined), true);
  Run->notify(&Tracker::join, *this, Other);
  Marked |= Other.Marked;
  Forks = std::max(Forks, Other.Forks);
}

/// Whether a value is one that a tracker follows, or points to one.
static bool isTracked(const State &S, const Value &V) {
  if (V.IsPinned || V.Marked)
    return true;
  return V.Target && (S.Cells.lookup(V.Target).IsPinned ||
                      S.load(V.buffer()).has(S.Run->separatingMarks()));
}

/// Equal for states that may be merged.
static size_t signature(const State &S, bool IsDetailed) {
  // A sum, as the order of a hash map's entries is arbitrary.
  size_t Sum = S.Marked & S.Run->separatingMarks();
  for (const Tracker *Each : S.Run->trackers())
    if (size_t Own = Each->signature(S))
      Sum += llvm::hash_combine(Each, Own);
  auto Add = [&](const void *Where, const Value &V) {
    if (V.Kind == Value::Symbol && !V.IsPinned) {
      if (Marks Separating = V.Sym->Marked & S.Run->separatingMarks())
        Sum += llvm::hash_combine(Where, Separating);
    } else if (V.Kind != Value::Unset && (IsDetailed || isTracked(S, V))) {
      Sum += llvm::hash_combine(Where, V.Kind, V.Int, V.Target, V.Callee,
                                V.IsPinned ? V.Source : nullptr);
    }
  };
  for (const auto &[Where, V] : S.Cells)
    if (Where->root()->Kind != Place::Temporary || IsDetailed ||
        V.Kind != Value::Symbol || S.Result.Target == Where)
      Add(Where, V);
  for (const auto &[E, V] : S.Running.Values)
    Add(E, V);
  for (const auto &[E, Truth] : S.Running.Decisions)
    Sum += llvm::hash_combine(E, Truth);
  Add(nullptr, S.Result);
  return Sum;
}

static void mergeBySignature(States &All, bool IsDetailed) {
  std::map<size_t, size_t> Positions;
  States Merged;
  Merged.reserve(All.size());
  for (State &S : All) {
    auto [Slot, IsNew] =
        Positions.try_emplace(signature(S, IsDetailed), Merged.size());
    if (IsNew)
      Merged.push_back(std::move(S));
    else
      Merged[Slot->second].join(S);
  }
  All = std::move(Merged);
}

/// Keeps an even sample, and the paths that a tracker needs.
static void thinOut(States &All) {
  Engine &Run = *All.front().Run;
  Run.reachLimit(Limit::Paths, Run.frame().Where->Function);
  llvm::DenseSet<const void *> Covered;
  States Kept;
  for (auto [Position, S] : llvm::enumerate(All)) {
    bool Keep = (Position * MaxStates) % All.size() < MaxStates ||
                Position + 1 == All.size();
    for (const Tracker *Each : Run.trackers())
      Keep |= Each->needsPath(S, Covered);
    if (Keep)
      Kept.push_back(std::move(S));
  }
  All = std::move(Kept);
}

void mergeStates(States &All) {
  if (All.size() < 2)
    return;
  for (State &S : All)
    S.Run->notify(&Tracker::beforeMerge, S);
  mergeBySignature(All, /*IsDetailed=*/true);
  if (All.size() > MaxDetailedStates)
    mergeBySignature(All, /*IsDetailed=*/false);
  if (All.size() > MaxStates)
    thinOut(All);
}

} // namespace cudalint::symbolic
