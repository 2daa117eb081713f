#include "analysis/kernel/Study.h"

#include "analysis/device/KernelLimits.h"

using namespace clang;

namespace cudalint::kernel {

/// No further sample is begun after this many steps, or goals.
constexpr int64_t StepsOfStudy = 150'000;
constexpr int MaxGoals = 6;

static Launch anyLaunch(Program &Code, const FunctionDecl &Kernel) {
  unsigned Axes = Code.traitsOf(&Kernel).Axes;
  Launch Assumed;
  for (int Axis = 0; Axis < 3; ++Axis)
    for (auto [Size, Bit] : {std::pair(&Assumed.Block[Axis], OnThreadX << Axis),
                             std::pair(&Assumed.Grid[Axis], OnBlockX << Axis)})
      *Size = Axes & Bit ? Code.Terms.apply(Bit, Unsigned, OnInput)
                         : Code.Terms.constant(1, Unsigned);
  return Assumed;
}

/// The blocks to try where the launch does not fix one, the likeliest first.
static std::vector<Triple> shapesFor(const Launch &Given, int64_t Bound,
                                     const Traits &Does) {
  auto Has = [&](int Axis) {
    return !Given.Block[Axis]->is(1) && Does.Axes & OnThreadX << Axis;
  };
  bool UsesWarp = Does.UsesWarp;
  std::vector<Triple> Shapes;
  if (Has(2))
    Shapes = {{UsesWarp ? 32 : 8, 4, 2}, {UsesWarp ? 32 : 4, 2, 1}};
  else if (Has(1) && Bound >= WarpSize)
    Shapes = {{32, Bound / 32, 1}, {16, Bound / 16, 1}};
  else if (Has(1))
    Shapes = {{UsesWarp ? 32 : 16, UsesWarp ? 8 : 16, 1},
              {UsesWarp ? 32 : 8, 4, 1},
              {32, 1, 1}};
  else if (Bound)
    Shapes = {{Bound, 1, 1}, {std::max<int64_t>(Bound / 4, 32), 1, 1}};
  else
    Shapes = {{256, 1, 1}, {64, 1, 1}, {32, 1, 1}};
  for (Triple &Shape : Shapes)
    for (int Axis = 0; Axis < 3; ++Axis)
      if (Given.Block[Axis]->IsConstant)
        Shape[Axis] = Given.Block[Axis]->Value;
  Shapes.erase(llvm::unique(Shapes), Shapes.end());
  return Shapes;
}

Study::Study(Program &Code, const FunctionDecl &Kernel, const Launch *Known)
    : Code(Code), Kernel(Kernel),
      Given(Known ? *Known : anyLaunch(Code, Kernel)), Names(Given, Code.Terms),
      Assumed(Given.Assumed) {
  TermPool &Terms = Code.Terms;
  int64_t Bound = launchBoundOf(Kernel);
  const Term *Threads = Terms.constant(1, Unsigned);
  for (int Axis = 0; Axis < 3; ++Axis) {
    Threads = Terms.binary(Op::Mul, Threads, Given.Block[Axis]);
    for (auto [Index, Size, Most] :
         {std::tuple(Names.Thread[Axis], Given.Block[Axis], MaxBlock[Axis]),
          std::tuple(Names.Block[Axis], Given.Grid[Axis], MaxGrid[Axis])})
      llvm::append_values(
          Assumed, Terms.binary(Op::Less, Index, Size),
          Terms.binary(Op::Less, Size, Terms.constant(Most + 1, Unsigned)));
  }
  Assumed.push_back(
      Terms.binary(Op::Less, Threads,
                   Terms.constant((Bound ? Bound : MaxThreads) + 1, Unsigned)));
  Shapes = shapesFor(Given, Bound, Code.traitsOf(&Kernel));

  tryGoal({});
  // The host's tests may be too hard, and then tell nothing.
  if (!HasExplored && !Given.Assumed.empty()) {
    Assumed.erase(Assumed.begin(), Assumed.begin() + Given.Assumed.size());
    Given.IsDoubted = true;
    noteGap({Given.Node}, "no input was found that passes the host's tests");
    tryGoal({});
  }
  if (!HasExplored)
    noteGap({Kernel.getBody()}, "no launch was found that the code allows");
  IsVoid |= !HasExplored;
  if (IsVoid)
    return;
  if (MayBeRagged)
    tryRagged();
  llvm::DenseSet<const Term *> Tried;
  // Trying a goal adds none.
  for (const auto &[At, Goal] : Missed) {
    if (Covered.contains(At) || Goal->dependsOn(Inexact) ||
        (!At.Node && Typical.evaluate(Goal) == 1) || !Tried.insert(Goal).second)
      continue;
    if (Tried.size() > MaxGoals || Steps > StepsOfStudy)
      noteGap(At.Node ? At : Spot{Kernel.getBody()},
              "some branches were not tried");
    else if (tryGoal({Goal});
             At.Node && !Covered.contains(At) && Code.Z3.IsUnsure)
      noteGap(At, "some branches were not tried");
  }
}

void Study::noteGap(Spot At, StringRef Why) {
  if (!llvm::is_contained(llvm::make_second_range(Gaps), Why))
    Gaps.emplace_back(At, Why);
}

std::optional<Sample> Study::find(Conditions Goal, Sample Start) const {
  Goal.insert(Goal.begin(), Assumed.begin(), Assumed.end());
  return Code.Z3.satisfy(Goal, std::move(Start));
}

Conditions Study::pinning(const Triple &Shape) const {
  Conditions All;
  for (auto [Size, Value] : llvm::zip(Given.Block, Shape))
    All.push_back(Code.Terms.binary(Op::Equal, Size,
                                    Code.Terms.constant(Value, Unsigned)));
  return All;
}

std::optional<Sample> Study::sampleFor(const Conditions &Goal,
                                       const Triple *Shape, int64_t Usual,
                                       int64_t Spread) const {
  Conditions All = Shape ? pinning(*Shape) : Conditions();
  Sample Start{Usual, Spread};
  for (int Axis = 0; Axis < 3; ++Axis) {
    if (Shape && Given.Block[Axis]->bare()->Kind == Op::Input)
      Start.choose(Given.Block[Axis]->bare(), (*Shape)[Axis]);
    // A small grid leaves a grid-stride loop several iterations.
    if (!Given.Node && !Given.Grid[Axis]->IsConstant)
      Start.choose(Given.Grid[Axis], Spread ? 2 : 1);
  }
  llvm::append_range(All, Goal);
  return find(std::move(All), std::move(Start));
}

Sample Study::atEnd(Sample Values) const {
  Triple Grid = valuesOf(Given.Grid, Values),
         Block = valuesOf(Given.Block, Values);
  Values.Block = {Grid[0] - 1, Grid[1] - 1, Grid[2] - 1};
  Values.Thread = {Block[0] - 1, Block[1] - 1, Block[2] - 1};
  return Values;
}

std::optional<Sample> Study::findAtEdge(const Conditions &Goal) const {
  Triple Shape = valuesOf(Given.Block, Typical);
  std::optional<Sample> Ragged = sampleFor({}, &Shape, 2 * Shape[0] - 1, 0);
  Conditions All = pinning(Shape);
  llvm::append_range(All, Goal);
  return find(std::move(All), Ragged ? atEnd(*Ragged) : Typical);
}

std::optional<Sample> Study::findAmongLarge(const Conditions &Goal) const {
  if (llvm::any_of(Goal,
                   [](const Term *Part) { return Part->dependsOn(Inexact); }))
    return std::nullopt;
  Triple Shape = valuesOf(Given.Block, Typical);
  for (int Bits : {12, 17, 26, 34}) {
    std::optional<Sample> Large = sampleFor({}, &Shape, int64_t(1) << Bits);
    if (!Large)
      continue;
    Sample Wide = *Large;
    for (int Axis = 0; Axis < 3; ++Axis)
      if (!Given.Node && !Given.Grid[Axis]->IsConstant)
        Wide.choose(Given.Grid[Axis], std::min(Wide.Usual >> 8, MaxGrid[Axis]));
    for (const Sample &Values : {*Large, atEnd(Wide)})
      if (llvm::all_of(
              llvm::concat<const Term *const>(Goal, Assumed),
              [&](const Term *Part) { return Values.evaluate(Part) == 1; }))
        return Values;
  }
  return std::nullopt;
}

std::unique_ptr<BlockRun> Study::runOn(const Sample &Values) {
  bool Explores = !std::exchange(HasExplored, true);
  auto Run = std::make_unique<BlockRun>(Code, Kernel, Given, Values,
                                        Explores ? &Traced : nullptr);
  Steps += Run->steps();
  for (const auto &[At, Why] : Run->Gaps)
    noteGap(At, Why);
  IsVoid |= Run->IsVoid;
  MayLackGuard |= Run->MayLackGuard;
  MayBeRagged |= Run->MayBeRagged;
  DynamicBytes = std::max(DynamicBytes, Run->DynamicBytes);
  Covered.insert(Run->Covered.begin(), Run->Covered.end());
  if (!Explores)
    return Run;
  Typical = Values;
  EarlyReturns = Run->EarlyReturns;
  Missed = Run->Missed;
  for (const Loop &Around : Traced.Loops)
    if (Around.Second && !Around.Second->IsConstant &&
        Code.traitsOf(Around.Statement).Synchronizes)
      Missed.emplace_back(Spot(), Around.Second);
  for (const Term *Bypass : Run->Bypasses)
    Missed.emplace_back(Spot(), Bypass);
  llvm::append_range(Assumed, Run->Asserted);
  return Run;
}

/// A guess under which a kernel leaves its arrays, fails an assertion or lets
/// threads overwrite each other is not one that it was written for.
static bool isPlausible(const BlockRun &Run) {
  return !Run.HasFailed && !Run.Accesses.isBlockTooLarge() &&
         llvm::none_of(Run.Overruns, std::mem_fn(&Overrun::RestsOnGuess)) &&
         llvm::none_of(Run.Accesses.Races, [](const Race &Fault) {
           return Fault.RestsOnGuess && Fault.First.Time == Fault.Second.Time;
         });
}

static bool needsSecondOpinion(const BlockRun &Run) {
  return !Run.Barriers.Found.empty() ||
         llvm::any_of(Run.Accesses.Races, std::mem_fn(&Race::RestsOnGuess));
}

void Study::tryGoal(const Conditions &Goal) {
  std::vector<std::pair<const Triple *, int64_t>> Trials;
  for (const Triple &Shape : Shapes)
    llvm::append_values(
        Trials,
        std::pair(&Shape,
                  2 * std::max<int64_t>(Shape[0] * Shape[1] * Shape[2], 32)),
        std::pair(&Shape, Shape[0]));
  llvm::append_values(Trials, std::pair(&Shapes.back(), 4),
                      std::pair(nullptr, 64));
  std::vector<std::unique_ptr<BlockRun>> All;
  std::vector<const BlockRun *> Pool;
  for (auto [Shape, Usual] : Trials) {
    bool Doubts =
        llvm::any_of(Pool, [](auto *Run) { return needsSecondOpinion(*Run); });
    // A smaller sample may take a loop that was cut to its end.
    bool IsDone =
        !Pool.empty() && !Doubts && (Pool.size() > 1 || !Pool[0]->WasCut);
    if (IsDone || IsVoid || (!Shape && !All.empty()) ||
        (Usual == 4 && !Pool.empty()))
      break;
    if (Steps > StepsOfStudy * (Doubts ? 4 : 1)) {
      if (Doubts || Pool.empty())
        return noteGap({Kernel.getBody()}, "it takes too many steps");
      break;
    }
    size_t Before = Assumed.size();
    std::optional<Sample> Values = sampleFor(Goal, Shape, Usual);
    if (!Values && !Goal.empty() && Given.hasFixedBlock())
      break;
    // Without inputs, every sample is the same.
    if (!Values || (!All.empty() && !All.back()->UsedInput &&
                    All.back()->Block == valuesOf(Given.Block, *Values)))
      continue;
    All.push_back(runOn(*Values));
    // The first run learns the assertions, which its own sample may fail.
    if (All.back()->HasFailed && Assumed.size() > Before) {
      All.pop_back();
      Values = sampleFor(Goal, Shape, Usual);
      if (!Values)
        continue;
      All.push_back(runOn(*Values));
    }
    if (Goal.empty() && All.size() == 1)
      Typical = *Values;
    // A sample that every thread leaves early fits any guess.
    if (isPlausible(*All.back()) &&
        (!All.back()->Covered.empty() || All.front()->Covered.empty()))
      Pool.push_back(All.back().get());
  }
  if (IsVoid || All.empty())
    return;
  for (const auto &Run : All) {
    for (const Overrun &Fault : Run->Overruns)
      if (!Fault.RestsOnGuess && !Run->HasFailed)
        Overruns.push_back({Fault, Run->Values});
    if (Run->Lacks && !Run->HasFailed && !Lacks)
      Lacks = {*Run->Lacks, Run->Values};
  }
  bool ArePlausible = !Pool.empty();
  if (!ArePlausible) {
    noteGap({Kernel.getBody()}, "no guess of its sizes fits it");
    for (const auto &Run : All)
      if (!Run->HasFailed && !Run->Accesses.isBlockTooLarge())
        Pool.push_back(Run.get());
  }
  for (const BlockRun *Run : Pool)
    keepDivergences(*Run, Pool);
  keepRaces(Pool, ArePlausible);
}

/// Tries the last block of sizes that are no round numbers.
void Study::tryRagged() {
  Triple Shape = valuesOf(Given.Block, Typical);
  int64_t Half = Shape[0] / 2 + 1;
  // Two limits may lie either way round, and one may be below the block.
  for (auto [Usual, Spread] :
       {std::pair(Shape[0] + Half, 3), {Shape[0] + Half, -3}, {Half, 1}}) {
    std::optional<Sample> Values = sampleFor({}, &Shape, Usual, Spread);
    if (!Values || Steps > StepsOfStudy)
      return;
    std::unique_ptr<BlockRun> Run = runOn(atEnd(*Values));
    if (isPlausible(*Run) && !Run->IsVoid)
      keepDivergences(*Run, {});
    if (!Run->Barriers.Found.empty())
      return;
  }
}

void Study::keepDivergences(const BlockRun &Run,
                            ArrayRef<const BlockRun *> Pool) {
  for (const Divergence &Fault : Run.Barriers.Found) {
    auto IsSame = [&](const Divergence &Other) { return Other.At == Fault.At; };
    unsigned Depends = 0;
    for (const Term *Part : conjunctsOf(Fault.Condition))
      Depends |= Part->dependsOn(OnThread) ? Part->Depends : 0;
    // Without its launch, `threadIdx.x < n` may hold for the whole block.
    bool RestsOnGuess = Depends & (OnData | OnUnseen) ||
                        (Depends & OnInput && Given.IsDoubted) ||
                        (!Given.hasFixedBlock() && !(Depends & OnBlock) &&
                         (Depends & OnInput || Pool.empty()));
    bool IsRefuted = !Given.hasFixedBlock() &&
                     llvm::any_of(Pool, [&](const BlockRun *Other) {
                       return llvm::none_of(Other->Barriers.Found, IsSame);
                     });
    if ((Fault.Form == Divergence::BadWidth || !(RestsOnGuess || IsRefuted)) &&
        llvm::none_of(Divergences, IsSame))
      Divergences.push_back({Fault, Run.Values});
  }
}

void Study::keepRaces(ArrayRef<const BlockRun *> Pool, bool ArePlausible) {
  auto LineOf = [&](const Race &Fault) {
    Location Where =
        Code.P.locate(Code.userSpot(Fault.Second.At).Node->getBeginLoc());
    return std::pair(Where.Path, Where.Line);
  };
  for (const BlockRun *Run : Pool) {
    // After a skipped barrier, any two accesses may seem to race.
    if (!Run->Barriers.Found.empty())
      continue;
    std::vector<Race> Sorted = Run->Accesses.Races;
    std::ranges::sort(Sorted, {}, [](const Race &Fault) {
      return std::tuple(Fault.Second.Time, -Fault.First.Time, Fault.Offset);
    });
    std::vector<const Race *> Earlier;
    for (const Race &Fault : Sorted) {
      auto IsSame = [&](const Race &Other) {
        return Other.spots() == Fault.spots();
      };
      bool IsRefuted = llvm::any_of(Pool, [&](const BlockRun *Other) {
        // A block that is too small reads what nobody wrote.
        if (Other->Accesses.readsUnwritten(Fault.Second.At) &&
            !Run->Accesses.readsUnwritten(Fault.Second.At))
          return false;
        // A single warp is ordered by what leaves several to race.
        return !((Fault.HasWarpSyncBetween || Fault.IndexesWarps) &&
                 Other->threads() <= WarpSize) &&
               Other->Accesses.wereConcurrent(Fault.First.At,
                                              Fault.Second.At) &&
               llvm::none_of(Other->Accesses.Races, IsSame);
      });
      bool MayBeOneWarp = !Given.hasFixedBlock() && !Run->HasBarrier &&
                          Fault.HasWarpSyncBetween && !Fault.IndexesWarps;
      if ((Fault.RestsOnGuess && IsRefuted) || MayBeOneWarp ||
          (Fault.HasGuessedIndex && !ArePlausible))
        continue;
      // One barrier is missing once, however many accesses it would part.
      if (llvm::any_of(Earlier, [&](const Race *Other) {
            return Fault.First.Time < Other->Second.Time ||
                   Other->Second.At == Fault.Second.At;
          }))
        continue;
      Earlier.push_back(&Fault);
      if (llvm::any_of(Races, [&](const Race &Known) {
            return IsSame(Known) || (Known.Memory == Fault.Memory &&
                                     LineOf(Known) == LineOf(Fault));
          }))
        continue;
      Spot Cure = Run->placeOfBarrier(Fault);
      if (Cure.Node) {
        BlockRun Cured(Code, Kernel, Given, Run->Values, nullptr, Cure.Node);
        if (!Cured.Barriers.Found.empty() ||
            llvm::any_of(Cured.Accesses.Races, IsSame))
          Cure = {};
      }
      const ValueDecl *Variable = Fault.Memory->Declaration;
      Races.push_back(
          {{Fault, Run->Values}, Variable ? Variable : Run->Dynamic, Cure});
    }
  }
}

Value Study::argument(size_t Index) const {
  if (Index < Given.Arguments.size() && Given.Arguments[Index].contains(0))
    return Given.Arguments[Index].at(0).Latest;
  const Term *Input = inputFor(*Kernel.getParamDecl(Index), Given, Code);
  return {Arithmetic::of(Input),
          Kernel.getParamDecl(Index)->getType()->isPointerType()
              ? Code.bufferAt(Input)
              : nullptr};
}

Witness Study::witness(const Sample &Values, Witness::Hazard Kind) const {
  KernelId Id = kernelId(Kernel);
  const SourceManager &Sources = Code.P.sources();
  Witness Made{pathOf(Sources, Sources.getMainFileID()),
               Id.Name + Id.Arguments,
               symbolOf(Kernel),
               Kind,
               valuesOf(Given.Grid, Values),
               valuesOf(Given.Block, Values),
               Given.SharedBytes &&
                       !Given.SharedBytes->dependsOn(OnUnseen | OnData)
                   ? *Values.evaluate(Given.SharedBytes)
                   : DynamicBytes};
  for (auto [Index, Parameter] : llvm::enumerate(Kernel.parameters())) {
    QualType Type = Parameter->getType();
    Value Passed = argument(Index);
    int64_t Number =
        *Values.evaluate(Passed.Base ? Passed.Base->Exists : Passed.Symbol);
    if (Type->isPointerType())
      Made.Arguments.push_back({Number ? Witness::Buffer : Witness::Null});
    else if (Type->isIntegralOrEnumerationType())
      Made.Arguments.push_back({Witness::Integer, Number});
    else
      Made.Arguments.push_back(
          {Type->isRealFloatingType() ? Witness::Real : Witness::Unknown});
  }
  return Made;
}

} // namespace cudalint::kernel
