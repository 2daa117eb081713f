#include "analysis/kernel/block/RaceFinder.h"

#include "llvm/ADT/MapVector.h"

namespace cudalint::kernel {

/// More than any GPU has.
constexpr int64_t MaxSharedBytes = 256 << 10;
/// How many of an element's writers an access is compared with.
constexpr int MaxWriters = 6;

void RaceFinder::add(SharedAccess Made) {
  Stretches[Made.At].insert(Stretch);
  if (!HasFixedBlock && Made.Offset.IsKnown && !Made.On->Doubts) {
    Extent &Used = Made.Kind == Access::Read
                       ? Reads.try_emplace(Made.At, Made.Memory, Extent())
                             .first->second.second
                       : Written[Made.Memory];
    Made.On->Lanes.forEach([&](int Lane) {
      Used = {std::min(Used.Low, Made.Offset[Lane]),
              std::max(Used.High, Made.Offset[Lane] + Made.Size)};
    });
  }
  Log.push_back(std::move(Made));
}

bool RaceFinder::wereConcurrent(const Spot &One, const Spot &Other) const {
  auto Mine = Stretches.find(One), Theirs = Stretches.find(Other);
  return Mine != Stretches.end() && Theirs != Stretches.end() &&
         llvm::any_of(Mine->second,
                      [&](int When) { return Theirs->second.contains(When); });
}

bool RaceFinder::readsUnwritten(const Spot &Reader) const {
  auto Read = Reads.find(Reader);
  if (Read == Reads.end() || !Written.contains(Read->second.first))
    return false;
  Extent Used = Read->second.second, Filled = Written.at(Read->second.first);
  return Used.Low < Filled.Low || Used.High > Filled.High;
}

bool RaceFinder::isOrdered(Use First, Use Second) const {
  int A = First.Lane, B = Second.Lane;
  auto After = std::ranges::lower_bound(Meetings, First.Made->endTime(), {},
                                        &Meeting::Time);
  for (auto Arrival = After; Arrival != Meetings.end(); ++Arrival) {
    if (!Arrival->Arriving[A] ||
        (Arrival->IsInWarp && A / WarpSize != B / WarpSize))
      continue;
    bool IsJoint = Arrival->Arriving[B] && Arrival->Waiting[B];
    if (IsJoint && Arrival->Time > Second.Made->Time)
      return false;
    if (IsJoint && Arrival->Channel[A] == Arrival->Channel[B])
      return true;
    // The two may meet from different branches, which ran in either order.
    for (const Meeting &Wait : Meetings)
      if (!IsJoint && Wait.Time <= Second.Made->Time && Wait.Waiting[B] &&
          Wait.IsInWarp == Arrival->IsInWarp &&
          (Wait.Time >= Arrival->Time ||
           (!Arrival->Arriving[B] && !Wait.Arriving[A])))
        return true;
  }
  return false;
}

bool RaceFinder::storesDifferently(Use One, Use Other) const {
  const Term *Mine = One.Made->Stored, *Theirs = Other.Made->Stored;
  if (One.Made->Kind != Other.Made->Kind)
    return true;
  if (!Mine || !Theirs || One.Made->Size != Other.Made->Size)
    return (Mine && Mine->IsConstant) != (Theirs && Theirs->IsConstant);
  auto ValueIn = [&](int Lane, const Term *Stored) {
    Sample Thread = Values;
    Thread.Thread = threadOf(Lane, Block);
    return Thread.evaluate(Stored, /*HashesData=*/true);
  };
  std::optional<int64_t> L = ValueIn(One.Lane, Mine),
                         R = ValueIn(Other.Lane, Theirs);
  return L && R ? L != R : Mine->IsConstant != Theirs->IsConstant;
}

bool RaceFinder::areNeighbours(int Lane, int Other) const {
  return llvm::equal(threadOf(Lane, Block), threadOf(Other, Block),
                     [](int64_t L, int64_t R) { return std::abs(L - R) <= 1; });
}

void RaceFinder::report(Use First, Use Second, decltype(Race::Form) Form) {
  const SharedAccess &A = *First.Made, &B = *Second.Made;
  Race New{{A.At, A.Kind, First.Lane, A.Time, A.IsCooperative},
           {B.At, B.Kind, Second.Lane, B.Time, B.IsCooperative},
           A.Memory,
           std::max(A.Offset.IsKnown ? A.Offset[First.Lane] : 0,
                    B.Offset.IsKnown ? B.Offset[Second.Lane] : 0),
           Form};
  New.HasGuessedIndex =
      Form != Race::AnyElement &&
      (A.Offset.Symbol->Depends | B.Offset.Symbol->Depends) & OnGuess;
  New.RestsOnGuess = !HasFixedBlock || New.HasGuessedIndex ||
                     A.On->IsLimitedByGuess || B.On->IsLimitedByGuess;
  New.HasWarpSyncBetween = llvm::any_of(Meetings, [&](const Meeting &Held) {
    return A.Time <= Held.Time && Held.Time <= B.Time;
  });
  New.IsWithinWarp =
      llvm::count_if((A.On->Lanes | B.On->Lanes).Warps, std::identity()) == 1;
  for (const Term *Offset : {A.Offset.Symbol, B.Offset.Symbol})
    New.IndexesWarps |= anyPart(Offset, [](const Term *Part) {
      return Part->dependsOn(OnThread & ~OnThreadX) ||
             (Part->dependsOn(OnThread) &&
              ((Part->Kind == Op::Div && Part->B->is(WarpSize)) ||
               (Part->Kind == Op::Shr && Part->B->is(5))));
    });
  if (Reported.insert(New.spots()).second)
    Races.push_back(New);
}

void RaceFinder::compare(Use One, Use Other) {
  if (One.Made->Time > Other.Made->Time)
    std::swap(One, Other);
  const SharedAccess &A = *One.Made, &B = *Other.Made;
  bool InFlight = A.Done && B.Time < *A.Done && B.Kind == Access::Read;
  if (A.phaseOf(One.Lane) != B.phaseOf(Other.Lane) ||
      (!InFlight && One.Lane == Other.Lane))
    return;
  auto &[IsSettled, Colliding] = Pairs[{&A, &B}];
  if (IsSettled)
    return;
  // Data may keep the two apart, unless it decides about one of them alone.
  uint64_t Mine = A.On->Whole->Loads | A.Offset.Symbol->Loads,
           Theirs = B.On->Whole->Loads | B.Offset.Symbol->Loads;
  IsSettled =
      (A.On->Doubts && B.On->Doubts) || (Mine & ~Theirs && Theirs & ~Mine);
  bool SharesWarp = One.Lane / WarpSize == Other.Lane / WarpSize;
  if (IsSettled ||
      (!InFlight && ((SharesWarp && (A.IsCooperative || B.IsCooperative)) ||
                     isOrdered(One, Other) || isOrdered(Other, One))))
    return;
  if (A.Kind != Access::Read && B.Kind != Access::Read) {
    bool Differs = storesDifferently(One, Other);
    if (!HasFixedBlock && A.At == B.At && A.Offset.Each &&
        (Differs || &A != &B))
      HitsNeighbour[A.At] |= areNeighbours(One.Lane, Other.Lane);
    if (!Differs) {
      // The few that are tried stand for all.
      Colliding.set(Other.Lane);
      IsSettled = Colliding.count() > 4;
      return;
    }
  } else if (!InFlight && A.Kind == Access::Write && A.On->Lanes[Other.Lane] &&
             A.Offset[Other.Lane] == A.Offset[One.Lane]) {
    return; // The reader has stored the same itself.
  }
  // What data may skip counts if it races in most of the threads that do it.
  if (Use Doubtful = A.On->Doubts ? One : Other;
      Doubtful.Made->On->Doubts && Doubtful.Made->Offset.Each) {
    Colliding.set(Doubtful.Lane);
    if (2 * Colliding.count() < Doubtful.Made->On->Lanes.count())
      return;
  }
  IsSettled = true;
  report(One, Other, InFlight ? Race::InFlight : Race::Plain);
}

/// Whether only what the thread loads decides the value.
static bool isChosenByData(const Term *Index) {
  bool IsOpen = true;
  forEachPart(Index, [&](const Term *Part) {
    IsOpen &= Part->Kind != Op::ThreadIdx && Part->Kind != Op::Unknown;
    return Part->Kind != Op::Apply;
  });
  return IsOpen;
}

/// An access at an index from data races if every element would.
void RaceFinder::compareToAll(const SharedAccess &Blind,
                              llvm::ArrayRef<const SharedAccess *> Accesses) {
  const Term *Bytes = Blind.Memory->Bytes;
  if (!Bytes || Bytes->Value > MaxSharedBytes || Blind.Passed ||
      !isChosenByData(Blind.Offset.Symbol))
    return;
  std::vector<bool> Covered(Bytes->Value);
  Use Mine{&Blind, Blind.On->Lanes.lowest()}, Rival{};
  for (const SharedAccess *Other : Accesses) {
    if (!Other->Offset.IsKnown || Other->On->Doubts || Other->Passed ||
        Other->Kind == Blind.Kind ||
        (Other->Kind != Access::Write && Blind.Kind == Access::Write &&
         !Other->Offset.Each))
      continue;
    Other->On->Lanes.forEach([&](int Lane) {
      int64_t Start = Other->Offset[Lane];
      if (Start < 0 || Start + Other->Size > Bytes->Value)
        return;
      std::fill_n(Covered.begin() + Start, Other->Size, true);
      if (Use Theirs{Other, Lane};
          Lane != Mine.Lane && !isOrdered(Mine, Theirs) &&
          !isOrdered(Theirs, Mine) && (!Rival.Made || Rival.Lane < WarpSize))
        Rival = Theirs;
    });
  }
  if (!Rival.Made || llvm::is_contained(Covered, false))
    return;
  if (Rival.Made->Time < Blind.Time)
    std::swap(Mine, Rival);
  report(Mine, Rival, Race::AnyElement);
}

int64_t RaceFinder::compareAll(llvm::ArrayRef<const SharedAccess *> Accesses) {
  int64_t Grain = 16, Low = MaxSharedBytes, High = 0, Uses = 0;
  bool HasAtomics = false;
  // A read before an atomic is the usual way to spare it, or to poll it.
  std::set<Spot> Reading, Polling;
  auto ForEachUse = [&](const SharedAccess *Made, auto Visit) {
    Made->On->Lanes.forEach([&](int Lane) {
      if (int64_t Start = Made->Offset[Lane];
          Start >= 0 && Start < MaxSharedBytes - Made->Size)
        Visit(Lane, Start);
    });
  };
  for (const SharedAccess *Made : Accesses) {
    if (Made->Kind == Access::Atomic) {
      HasAtomics = true;
      Polling.merge(Reading);
    } else {
      Reading.insert(Made->At);
    }
    if (!Made->Offset.IsKnown)
      compareToAll(*Made, Accesses);
    else if (Made->Kind != Access::Read)
      ForEachUse(Made, [&](int, int64_t Start) {
        Grain = std::min(Grain, (Start | Made->Size) & -(Start | Made->Size));
        Low = std::min(Low, Start);
        High = std::max(High, Start + Made->Size);
      });
  }
  if (Low >= High)
    return 0;
  // Each element has a list of its plain writers, and its last atomic one.
  struct Writer : Use {
    int Previous;
  };
  std::vector<Writer> Writers;
  int Shift = std::countr_zero(uint64_t(Grain));
  std::vector<int> Latest((High - Low) >> Shift, -1);
  std::vector<Use> Atomics(HasAtomics ? Latest.size() : 0);
  for (Access Kind : {Access::Write, Access::Atomic, Access::Read})
    for (const SharedAccess *Made : Accesses) {
      if (Made->Kind != Kind || !Made->Offset.IsKnown)
        continue;
      bool Polls = Polling.contains(Made->At);
      ForEachUse(Made, [&](int Lane, int64_t Start) {
        int64_t End = (std::min(Start + Made->Size, High) - 1 - Low) >> Shift;
        for (int64_t Cell = (std::max(Start, Low) - Low) >> Shift; Cell <= End;
             ++Cell) {
          for (int At = Latest[Cell], Left = MaxWriters; At >= 0 && Left--;
               At = Writers[At].Previous)
            if (Writers[At].Lane != Lane || Writers[At].Made->Done) {
              ++Uses;
              compare(Writers[At], {Made, Lane});
            }
          if (Kind == Access::Write) {
            Writers.push_back({{Made, Lane}, Latest[Cell]});
            Latest[Cell] = Writers.size() - 1;
          } else if (Kind == Access::Atomic) {
            Atomics[Cell] = {Made, Lane};
          } else if (HasAtomics && !Polls && Atomics[Cell].Made) {
            compare(Atomics[Cell], {Made, Lane});
          }
        }
      });
    }
  return (Uses + Writers.size()) / 16;
}

int64_t RaceFinder::flush() {
  llvm::MapVector<const Object *, std::vector<const SharedAccess *>> ByObject;
  for (const SharedAccess &Made : Log)
    ByObject[Made.Memory].push_back(&Made);
  int64_t Steps = 0;
  for (const auto &[Memory, Accesses] : ByObject)
    Steps += compareAll(Accesses);
  Log.clear();
  Meetings.clear();
  Pairs.clear();
  ++Stretch;
  return Steps;
}

} // namespace cudalint::kernel
