#include "analysis/kernel/block/BlockRun.h"

using namespace clang;

namespace cudalint::kernel {

/// When a copy ends that nothing has waited for.
constexpr int64_t Never = INT64_MAX;

Mask BlockRun::exited() const {
  Mask Lanes;
  for (const Jump &Made : Jumps)
    if (Made.Kind == Jump::Return && !Made.At.Through)
      Lanes = Lanes | Made.From->Lanes;
  return Lanes;
}

void BlockRun::noteEarlyReturns(const Stmt *Barrier) {
  for (const Jump &Made : Jumps) {
    // The conditions that set the return apart from the barrier.
    unsigned Depends = 0;
    for (const Path *Step = Made.From; !Here->extends(Step);
         Step = Step->Parent)
      Depends |= Step->Condition->Depends;
    if (Made.Kind == Jump::Return && Depends & OnThread &&
        (Made.From->Lanes.any() || Depends & (OnGuess | OnBlock)))
      EarlyReturns.push_back({Made.At, spot(Barrier)});
  }
}

void BlockRun::mayOrder() {
  Math.Steps += Accesses.flush();
  ++Orderings;
  LastCollective.reset();
  Copies.clear();
}

static bool mayBeRagged(const Path &On) {
  return On.Whole->dependsOn(OnThread) &&
         On.Whole->dependsOn(OnInput | OnBlock);
}

void BlockRun::barrier(const Stmt *Node) {
  if (Here && Traced)
    noteEarlyReturns(Node);
  if (!cover(Node))
    return;
  HasBarrier = true;
  MayBeRagged |= mayBeRagged(*Here);
  if (Here->Doubts) {
    noteGap(Node, "data decides which threads reach a barrier");
    mayOrder();
    return Barriers.lose();
  }
  std::vector<BarrierWatch::Absent> Missing;
  Mask Left = Ways.start()->Lanes - exited() - Here->Lanes;
  const Path *Inner = Here;
  for (const Fork &Around : llvm::reverse(Forks)) {
    if (Mask Group = Left & Around.From->Lanes; Group.any())
      Missing.push_back({Group, Around.IsLoop ? steps() : Around.Time});
    Left = Left - Around.From->Lanes;
    while (Inner->Length > Around.From->Length + 1)
      Inner = Inner->Parent;
    if (unsigned Depends = Inner->Condition->Depends;
        !Around.IsLoop && Inner != Around.From && Depends == OnInput)
      Bypasses.insert(
          Terms.both(Around.From->Whole, Terms.negate(Inner->Condition)));
    Inner = Around.From;
  }
  LastCollective.reset();
  if (!Barriers.pass(spot(Node), *Here, steps(), std::move(Missing)))
    return;
  Math.Steps += Accesses.flush();
  ++Orderings;
  for (auto &[Copy, Group] : Copies) {
    Copy.Passed = nullptr;
    Accesses.add(Copy);
  }
}

void BlockRun::meet(const Number &Channel, bool Arrives, bool Waits) {
  if (!Here || !Here->Lanes.any())
    return;
  LastCollective.reset();
  Accesses.add(Meeting{steps(), Arrives ? Here->Lanes : Mask(),
                       Waits ? Here->Lanes : Mask(),
                       Channel.IsKnown ? Channel : Math.constant(0), false});
}

/// One thread often arrives, or waits, for its warp or its whole block.
void BlockRun::meetAtMemoryBarrier(bool Arrives, bool Waits) {
  if (!Here || !Here->Lanes.any())
    return;
  Mask Warps;
  for (auto [Whole, Some] : llvm::zip(Warps.Warps, Here->Lanes.Warps))
    Whole = Some && Waits ? ~0U : 0;
  if (Waits)
    awaitCopies(-1);
  LastCollective.reset();
  Accesses.add(Meeting{steps(), Arrives ? Ways.start()->Lanes : Mask(), Warps,
                       Math.constant(-1), false});
}

void BlockRun::meetInWarp(const Number &Channel) {
  if (Here && Here->Lanes.any())
    Accesses.add(Meeting{steps(), Here->Lanes, Here->Lanes,
                         Channel.IsKnown ? Channel : Math.constant(0), true});
}

void BlockRun::warpPrimitive(const Stmt *Node, const Number &Members) {
  meetInWarp(Members);
  if (!Here || !Here->Lanes.any())
    return;
  MayBeRagged |= mayBeRagged(*Here);
  if (Here->Doubts || !Members.IsKnown || Members.Symbol->dependsOn(OnGuess))
    return Barriers.meet(spot(Node), *Here, Mask(), 0);
  Mask Named;
  int Omitted = -1;
  Here->Lanes.forEach([&](int Lane) {
    Named.Warps[Lane / WarpSize] |= Members[Lane];
    if (Omitted < 0 && !(Members[Lane] >> Lane % WarpSize & 1))
      Omitted = Lane;
  });
  if (Omitted >= 0)
    return Barriers.Found.push_back({Divergence::MaskOmitsCaller, spot(Node),
                                     Omitted, Omitted, Here->Whole,
                                     Members[Omitted]});
  Barriers.meet(spot(Node), *Here,
                (Named & Ways.start()->Lanes) - Here->Lanes - exited(),
                Members[Here->Lanes.lowest()]);
}

void BlockRun::copyAsync(const Stmt *Node, const Value &To, int64_t Size,
                         bool IsCooperative) {
  if (!To.Base || To.Base->In != Space::Shared || !cover(Node))
    return;
  if (!To.IsKnown || Size <= 0)
    return noteGap(Node, "an index of shared memory is not known");
  LastShared = steps();
  // One thread stands for a group, whose threads all name the same bytes.
  const Path *By = Here;
  if (IsCooperative)
    By = Ways.where(Here, Math.binary(Op::Equal, Rank,
                                      Math.constant(Here->Lanes.lowest())));
  if (!By)
    return;
  SharedAccess Copy{spot(Node),   Access::Write,
                    To.Base,      To,
                    Size,         By,
                    steps(),      Barriers.Passed,
                    nullptr,      std::make_shared<int64_t>(Never),
                    IsCooperative};
  Accesses.add(Copy);
  Copies.emplace_back(std::move(Copy), Commits);
}

void BlockRun::commitCopies() { Commits += Here && Here->Lanes.any(); }

void BlockRun::awaitCopies(int64_t Groups) {
  if (!Here || !Here->Lanes.any())
    return;
  std::erase_if(Copies, [&](auto &Pending) {
    bool Ends = Groups < 0 || Pending.second < Commits - Groups;
    if (Ends)
      *Pending.first.Done = steps();
    return Ends;
  });
}

/// It has barriers of its own, but none at its start or its end.
void BlockRun::collective(const Stmt *Node, const Value &Storage) {
  if (!cover(Node))
    return;
  std::optional<SharedAccess> Earlier = LastCollective;
  mayOrder();
  std::optional<int64_t> Start = Storage.commonTo(Here->Lanes);
  if (!Storage.Base || !Start || Here->Doubts || Math.Threads <= WarpSize)
    return;
  int64_t Size = Code.sizeOf(Storage.Type);
  if (Earlier && Earlier->Memory == Storage.Base &&
      Earlier->On->Lanes == Here->Lanes &&
      Earlier->Offset.All < *Start + Size &&
      *Start < Earlier->Offset.All + Earlier->Size)
    Accesses.Races.push_back({{Earlier->At, Access::Read, 0, Earlier->Time},
                              {spot(Node), Access::Write, WarpSize, steps()},
                              Storage.Base,
                              *Start,
                              Race::Collective});
  LastShared = steps();
  LastCollective = {
      spot(Node), Access::Write, Storage.Base, Math.constant(*Start),
      Size,       Here,          steps()};
}

} // namespace cudalint::kernel
