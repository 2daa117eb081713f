// Keeps the number of paths small. Two paths stay apart while they disagree on
// what a tracker cares for; the conditions that chose them then stay known too,
// so a later test of the same condition goes the same way.
#include "analysis/symbolic/Engine.h"

#include "llvm/ADT/Hashing.h"

using namespace clang;

namespace cudalint::symbolic {

/// Up to this many paths may differ in ordinary numbers and pointers.
constexpr size_t MaxDetailedStates = 6, MaxDetailedStatesInHaste = 2;

static Value joinValues(Universe &World, const Value &Left, const Value &Right,
                        const Gap *Cause) {
  if (Left.isSameAs(Right))
    return Left;
  Term Either{.Kind = Term::Either,
              .Operands = {World.termOf(Left), World.termOf(Right)},
              .Cause = Cause};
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

/// Whether \p Joined comes from a recent join with \p One.
static bool includes(const Term *Joined, const Term *One, unsigned Depth = 4) {
  return Joined == One ||
         (Depth > 0 && Joined->Kind == Term::Either &&
          llvm::any_of(Joined->Operands, [&](const Term *Operand) {
            return includes(Operand, One, Depth - 1);
          }));
}

/// Returns how many facts it has compared.
template <class Map> static size_t intersect(Map &Kept, const Map &Other) {
  size_t Compared = 0;
  SmallVector<const Term *> Differing;
  Kept.forEachUnshared(Other, [&](const Term *Subject, auto Fact) {
    ++Compared;
    if (const auto *Match = Other.find(Subject); !Match || *Match != Fact)
      Differing.push_back(Subject);
  });
  for (const Term *Subject : Differing)
    Kept.erase(Subject);
  return Compared;
}

/// Whether a place is in an object that the path has not created.
static bool isAbsentFrom(const State &S, const Place *Part) {
  const Place *Root = Part->root();
  return (Root->Owner || Root->Kind == Place::Heap) && !S.Cells.contains(Root);
}

void State::join(const State &Other, const Gap *Cause) {
  // Two different failures still make a failure.
  SmallVector<const Term *> NonZero;
  auto Join = [&](const Value &Mine, const Value &Theirs) {
    // Else paths that keep forking and meeting never agree on a value again.
    if (!Cause && Run->isInHaste() && Mine.Sym && !Mine.IsPinned &&
        !Truths.contains(Mine.Sym) && includes(Mine.Sym, termOf(Theirs)))
      return Mine;
    Value Joined = joinValues(*World, Mine, Theirs, Cause);
    if (Joined.Sym && truthOf(Mine) == true && Other.truthOf(Theirs) == true)
      NonZero.push_back(Joined.Sym);
    return Joined;
  };

  SmallVector<std::pair<const Place *, Value>> Changed;
  size_t Compared = 0;
  Cells.forEachUnshared(
      Other.Cells, [&](const Place *Where, const Value &Mine) {
        ++Compared;
        if (!isAbsentFrom(Other, Where))
          if (Value Theirs = Other.load(Where); !Mine.isSameAs(Theirs))
            if (Value Joined = Join(Mine, Theirs); !Joined.isSameAs(Mine))
              Changed.emplace_back(Where, Joined);
      });
  Other.Cells.forEachUnshared(
      Cells, [&](const Place *Where, const Value &Theirs) {
        ++Compared;
        if (!Cells.contains(Where))
          Changed.emplace_back(Where, isAbsentFrom(*this, Where)
                                          ? Theirs
                                          : Join(load(Where), Theirs));
      });
  for (const auto &[Where, Joined] : Changed)
    Cells.set(Where, Joined);
  Run->spend(1 + Changed.size());

  for (const auto &[E, Theirs] : Other.Running.Values)
    if (auto [Mine, IsNew] = Running.Values.try_emplace(E, Theirs); !IsNew)
      Mine->second = Join(Mine->second, Theirs);
  for (const auto &[Head, Theirs] : Other.Running.Loops)
    if (LoopProgress &Mine = Running.Loops[Head]; Theirs.Cost > Mine.Cost)
      Mine = Theirs;
  for (const auto &[Loop, Theirs] : Other.Running.Guesses)
    if (GuessedRounds &Mine = Running.Guesses[Loop]; Theirs.Count > Mine.Count)
      Mine = Theirs;
  Running.ToDestroy.insert_range(Other.Running.ToDestroy);
  Result = Join(Result, Other.Result);
  Run->scan(Compared + intersect(Truths, Other.Truths) +
            intersect(Equalities, Other.Equalities));
  for (const Term *Joined : NonZero)
    assume(Value::symbol(Joined), true);
  Run->notify(&Tracker::join, *this, Other);
  Marked |= Other.Marked;
  Forks = std::max(Forks, Other.Forks);
}

bool isTracked(const Value &V, const State &S) {
  if (V.IsPinned || V.Marked)
    return true;
  return V.Target && (S.Cells.lookup(V.Target).IsPinned ||
                      S.load(V.buffer()).has(S.Run->separatingMarks()));
}

/// Equal for states that may be merged.
static size_t signature(const State &S, bool IsDetailed) {
  // A sum, as the order of a hash map's entries is arbitrary.
  size_t Sum =
      S.Cells.signature(IsDetailed) + (S.Marked & S.Run->separatingMarks());
  for (const Tracker *Each : S.Run->trackers())
    if (size_t Own = Each->signature(S))
      Sum += llvm::hash_combine(Each, Own);
  auto Add = [&](const void *Where, const Value &V) {
    Sum += S.Cells.signature(Where, V, IsDetailed || isTracked(V, S));
  };
  if (!IsDetailed) {
    S.Run->scan(S.Cells.plainPointers().size());
    S.Cells.plainPointers().forEach(Add);
    if (const Place *Returned = S.Result.Target)
      Add(Returned, S.Cells.lookup(Returned));
  }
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

void mergeStates(States &All) {
  if (All.size() < 2)
    return;
  for (State &S : All)
    S.Run->notify(&Tracker::beforeMerge, S, All.size());
  mergeBySignature(All, /*IsDetailed=*/true);
  if (All.size() > (All.front().Run->isInHaste() ? MaxDetailedStatesInHaste
                                                 : MaxDetailedStates))
    mergeBySignature(All, /*IsDetailed=*/false);
  thinOut(All);
}

} // namespace cudalint::symbolic
