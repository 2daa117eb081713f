#include "analysis/kernel/block/BlockRun.h"

#include "analysis/Syntax.h"
#include "toolkit/SharedMemory.h"

using namespace clang;

namespace cudalint::kernel {

/// The steps of a run, and those after which a loop is cut short: one with a
/// barrier, one that uses shared memory, one of constant length, and any other.
constexpr int64_t StepsOfRun = 120'000, StepsOfBarrierLoop = 12'000,
                  StepsOfSharedLoop = 4'000, StepsOfFixedLoop = 1'000,
                  StepsOfLoop = 400;

BuiltIns::BuiltIns(const Launch &Given, TermPool &Terms) {
  for (int Axis = 0; Axis < 3; ++Axis) {
    auto Index = [&](Op Kind, const Term *Size) {
      return Size->is(1) ? Terms.constant(0, Unsigned)
                         : Terms.builtIn(Kind, Axis);
    };
    Thread[Axis] = Index(Op::ThreadIdx, Given.Block[Axis]);
    Block[Axis] = Index(Op::BlockIdx, Given.Grid[Axis]);
    BlockSize[Axis] = Terms.builtIn(Op::BlockDim, Axis, Given.Block[Axis]);
    GridSize[Axis] = Terms.builtIn(Op::GridDim, Axis, Given.Grid[Axis]);
  }
}

Triple valuesOf(const Sizes &All, const Sample &Values) {
  return {*Values.evaluate(All[0]), *Values.evaluate(All[1]),
          *Values.evaluate(All[2])};
}

const Term *inputFor(const ParmVarDecl &Parameter, const Launch &Given,
                     Program &Code) {
  QualType Type = Parameter.getType();
  return Code.Terms.apply(Code.idOf(&Parameter), Code.intTypeOf(Type),
                          Type->isRealFloatingType() ? OnData
                          : Given.Node               ? OnUnseen
                                                     : OnInput);
}

static int countOf(const Triple &Size) { return Size[0] * Size[1] * Size[2]; }

BlockRun::BlockRun(Program &Code, const FunctionDecl &Kernel,
                   const Launch &Given, const Sample &Chosen, Trace *Events,
                   const Stmt *Inserted)
    : Interpreter(Code, countOf(valuesOf(Given.Block, Chosen)), StepsOfRun),
      Values(Chosen), Block(valuesOf(Given.Block, Chosen)),
      Accesses(Values, Block, Given.hasFixedBlock()), Barriers(Math.Threads),
      Given(Given), Inserted(Inserted) {
  Traced = Events;
  Explores = Events;
  BuiltIns Names(Given, Terms);
  for (int Axis = 0; Axis < 3; ++Axis) {
    ThreadIdx[Axis] = Block[Axis] == 1
                          ? Number{Names.Thread[Axis], true, 0}
                          : Math.perLane(Names.Thread[Axis], [&](int Lane) {
                              return threadOf(Lane, Block)[Axis];
                            });
    BlockIdx[Axis] = BlockRun::sampled(Names.Block[Axis]);
    BlockDim[Axis] = BlockRun::sampled(Names.BlockSize[Axis]);
    GridDim[Axis] = BlockRun::sampled(Names.GridSize[Axis]);
  }
  Rank = ThreadIdx[0];
  Threads = BlockDim[0];
  for (int Axis = 1; Axis < 3; ++Axis)
    if (!Given.Block[Axis]->is(1)) {
      Rank = Math.binary(Op::Add, Rank,
                         Math.binary(Op::Mul, ThreadIdx[Axis], Threads));
      Threads = Math.binary(Op::Mul, Threads, BlockDim[Axis]);
    }

  Call Made{nullptr, &Kernel};
  for (auto [Index, Parameter] : llvm::enumerate(Kernel.parameters())) {
    QualType Type = Parameter->getType();
    Object &Memory = *Made.Arguments.emplace_back(newObject(Type)).Base;
    storeCell(
        Memory, 0,
        {Code.sizeOf(Type),
         typed(BlockRun::sampled(inputFor(*Parameter, Given, Code)), Type)});
    if (Index < Given.Arguments.size())
      for (auto [Offset, Part] : Given.Arguments[Index]) {
        static_cast<Number &>(Part.Latest) =
            BlockRun::sampled(Part.Latest.Symbol);
        storeCell(Memory, Offset, std::move(Part));
      }
  }
  enter(Made);
  Math.Steps += Accesses.flush();
  std::vector<Mask> Returns;
  Returns.reserve(Jumps.size());
  for (const Jump &Return : Jumps)
    Returns.push_back(Return.From->Lanes);
  if (steps() > MaxSteps)
    noteGap(Kernel.getBody(), "it takes too many steps");
  else
    Barriers.finish(Returns);
  MayLackGuard |= steps() > MaxSteps;
}

Number BlockRun::sampled(const Term *Symbol) {
  if (Symbol->Kind == Op::Input)
    return {Symbol, true, Values.input(Symbol)};
  if (Symbol->dependsOn(OnThread | Inexact))
    return Arithmetic::of(Symbol);
  return {Symbol, true, *Values.evaluate(Symbol)};
}

Number BlockRun::unknown(IntType Type, unsigned Depends) {
  return Arithmetic::of(Terms.unknown(Type, Depends));
}

Value BlockRun::triple(const std::array<Number, 3> &Parts, QualType Type) {
  Value Place = newObject(Type);
  for (int Axis = 0; Axis < 3; ++Axis) {
    Value Part{Parts[Axis], nullptr, Code.AST.UnsignedIntTy};
    Place.Base->Cells.emplace(4 * Axis, Cell{4, Part, Part, Ways.start()});
  }
  return Place;
}

std::optional<Value> BlockRun::builtInVariable(const VarDecl &Variable) {
  if (!Dynamic && isShared(&Variable) && Variable.hasExternalStorage())
    Dynamic = &Variable;
  StringRef Name = nameOf(&Variable);
  if (Code.P.isUserCode(Variable.getLocation()))
    return std::nullopt;
  if (Name == "warpSize")
    return typed(Math.constant(WarpSize, Int), Variable.getType());
  const auto *Parts = Name == "threadIdx"  ? &ThreadIdx
                      : Name == "blockIdx" ? &BlockIdx
                      : Name == "blockDim" ? &BlockDim
                      : Name == "gridDim"  ? &GridDim
                                           : nullptr;
  return Parts ? std::optional(triple(*Parts, Variable.getType()))
               : std::nullopt;
}

int64_t BlockRun::versionOf(const Object &Memory) {
  return Memory.In == Space::Shared ? Orderings : 0;
}

int64_t BlockRun::quotaOf(const Stmt *Loop, int Iterations, int64_t Began) {
  // Two rounds of a double buffer take three iterations.
  if (Code.traitsOf(Loop).Synchronizes)
    return Iterations < 2   ? StepsOfRun
           : Iterations < 3 ? StepsOfRun / 3
                            : StepsOfBarrierLoop;
  if (LastShared >= Began)
    return Iterations < 2 ? StepsOfBarrierLoop : StepsOfSharedLoop;
  return Forks.back().From == Here ? StepsOfFixedLoop : StepsOfLoop;
}

/// Whether an operand has a pointer or a known integer in it.
static bool bearsOnIndices(const Value &Operand) {
  if (Operand.IsPlace && Operand.Base && Operand.Base->In == Space::Local)
    return Operand.Type->isArrayType() ||
           llvm::any_of(Operand.Base->Cells, [](const auto &Part) {
             const Value &Held = Part.second.Latest;
             return Held.Base ||
                    (Held.IsKnown &&
                     (Held.Type.isNull() || !Held.Type->isRealFloatingType()));
           });
  return Operand.Base || Operand.IsPlace || isPointer(Operand) ||
         (Operand.IsKnown && !Operand.Type->isRealFloatingType());
}

bool BlockRun::follows(const Call &Made) {
  return Code.traitsOf(Made.Function).involvesThreads() ||
         Made.Arguments.empty() ||
         llvm::any_of(Made.Arguments, bearsOnIndices) ||
         (Made.Self && bearsOnIndices(*Made.Self)) || Made.Node->isGLValue();
}

Value BlockRun::callUnseen(const Call &Made) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Function);
  bool IsKnown = Made.Function && !(Method && Method->isVirtual());
  bool Orders = IsKnown ? Code.traitsOf(Made.Function).Synchronizes
                        : !Made.InLibrary || Made.Name.contains("sync");
  MayLackGuard |= Orders;
  if (Orders && Here && Here->Lanes.any()) {
    noteGap(Made.Node, "it calls a function that cannot be followed");
    mayOrder();
    Barriers.lose();
  }
  // A function with no body may read the clock, the thread's index or memory.
  bool IsPure = Made.Function && Made.Function->hasBody()
                    ? !Code.traitsOf(Made.Function).involvesThreads()
                    : Made.InLibrary &&
                          (!Made.Arguments.empty() ||
                           Made.Name.starts_with("__builtin_")) &&
                          llvm::none_of(Made.Arguments, isPointer);
  Value Outcome = IsPure && !Orders ? resultOf(Made, OnData)
                                    : unknownOf(Made.Node->getType());
  clobberOperands(Made);
  return Outcome;
}

void BlockRun::halt() {
  if (!Here)
    return;
  HasFailed |= Here->Lanes.any() && !Here->Doubts;
  if (!Here->Whole->dependsOn(OnThread | Inexact) && !Here->Whole->IsConstant)
    Asserted.push_back(Terms.negate(Here->Whole));
}

bool BlockRun::cover(const Stmt *Node) {
  if (!Here)
    return false;
  UsedInput |= Here->Whole->dependsOn(OnGuess);
  if (Here->Lanes.any())
    Covered.insert(spot(Node));
  else
    Missed.emplace_back(spot(Node), Here->Whole);
  return Here->Lanes.any();
}

void BlockRun::checkBounds(const Stmt *Node, const Value &Place, int64_t Size,
                           Access Kind) {
  const Object &Memory = *Place.Base;
  bool IsDynamic = Memory.In == Space::Shared && !Memory.Declaration;
  const Term *Extent = IsDynamic ? Given.SharedBytes : Memory.Bytes;
  if (!Place.IsKnown || Here->Doubts ||
      (!IsDynamic && !(Extent && Memory.Declaration)))
    return;
  int64_t Bytes = Extent ? *Values.evaluate(Extent) : CommonSharedBytes,
          Last = 0;
  int Outside = -1;
  auto Check = [&](int Lane) {
    if (Outside < 0 && (Place[Lane] < 0 || Place[Lane] > Bytes - Size))
      Outside = Lane;
    Last = std::max(Last, Place[Lane]);
  };
  if (Place.Each)
    Here->Lanes.forEach(Check);
  else if (Here->Lanes.any())
    Check(Here->Lanes.lowest());
  if (IsDynamic && Outside < 0)
    DynamicBytes = std::max(DynamicBytes, Last + Size);
  if (Outside < 0)
    return;
  unsigned Depends = Place.Symbol->Depends | Here->RepeatsOn;
  // `i < n` has the block's size in it, but lets thread 0 by for any size.
  auto TestsSize = [](const Term *Test) {
    return Test->dependsOn(OnBlockDim) && !Test->dependsOn(OnBlock);
  };
  bool RestsOnGuess = Depends & OnGuess || Here->IsLimitedByGuess ||
                      (!Given.hasFixedBlock() &&
                       (Outside || Depends & OnBlockDim ||
                        llvm::any_of(conjunctsOf(Here->Whole), TestsSize)));
  UsedInput |= RestsOnGuess;
  Overrun Fault{{spot(Node), Kind, Outside, steps()},
                IsDynamic ? Dynamic : Memory.Declaration,
                Place[Outside],
                RestsOnGuess};
  if (!IsDynamic || RestsOnGuess)
    Overruns.push_back(Fault);
  // The host may know that a branch of the whole grid is never taken.
  auto MayBeOff = [&](const Term *Test) {
    return !Test->dependsOn(OnThread | OnBlock) &&
           Test->dependsOn(Given.IsDoubted ? OnGuess : OnData | OnUnseen);
  };
  if (!IsDynamic || !Extent || !Dynamic || Place[Outside] < 0 ||
      llvm::any_of(conjunctsOf(Here->Whole), MayBeOff))
    return;
  if (!Lacks)
    Lacks = {Fault, Size, 0};
  Lacks->Needed = std::max(Lacks->Needed, Last + Size);
}

void BlockRun::touch(const Stmt *Node, const Value &Place, int64_t Size,
                     Access Kind, const Term *Stored) {
  const Object *Memory = Place.Base;
  if (!Here || (Memory && Memory->In == Space::Local && !Memory->Bytes))
    return;
  if (Memory)
    checkBounds(Node, Place, Size, Kind);
  if (Memory && Memory->In == Space::Local)
    return;
  if (Kind != Access::Read && Here->Lanes.any())
    Barriers.write(Here->Lanes, steps());
  if (!Memory || Memory->In != Space::Shared) {
    if (Event *Made =
            record(Kind == Access::Read ? Event::Read : Event::Write, Node)) {
      Made->Left = Place.Symbol;
      Made->Right = Terms.constant(Size);
      Made->Buffer = Memory;
    }
    return;
  }
  if (!cover(Node))
    return;
  if (InLoopTest &&
      (Kind == Access::Atomic || Place.Type.isVolatileQualified()))
    return giveUp(Node, "it waits for a flag in shared memory");
  UsedInput |= Place.Symbol->dependsOn(OnGuess);
  if (!Place.IsKnown)
    noteGap(Node, "an index of shared memory is not known");
  Math.Steps += Math.Threads / 32;
  LastShared = steps();
  Accesses.add({spot(Node), Kind, Memory, Place, Size, Here, steps(),
                Barriers.Passed, Stored, nullptr, IsCooperating});
}

void BlockRun::skip(const Stmt *Node, const Term *Condition) {
  if (!Here->Lanes.any())
    return;
  bool Orders = Code.traitsOf(Node).Synchronizes;
  if (!Condition && (Orders || LastShared >= 0))
    WasCut = true;
  if (!Orders && !(Condition && Code.traitsOf(Node).UsesWarp))
    return;
  mayOrder();
  if (Condition)
    Barriers.lose();
}

void BlockRun::noteGap(const Stmt *Node, StringRef What) {
  if (!llvm::is_contained(llvm::make_second_range(Gaps), What))
    Gaps.emplace_back(spot(Node), What);
}

void BlockRun::lose(const Stmt *Near) {
  noteGap(Near, "the parser lost some of its code");
  MayLackGuard = true;
  mayOrder();
  Barriers.lose();
}

void BlockRun::giveUp(const Stmt *Node, StringRef Why) {
  noteGap(Node, Why);
  IsVoid = true;
}

void BlockRun::beforeStatement(const Stmt *Node) {
  if (!Here)
    return;
  if (Node == Inserted)
    barrier(Node);
  if (Here->Whole->dependsOn(OnThread) || Here->Doubts)
    Parted.insert(Node);
  else if (Here->Lanes.any() && LastShared >= 0)
    Points.push_back({spot(Node), steps(), Forks.size()});
}

Spot BlockRun::placeOfBarrier(const Race &Fault) const {
  const Point *Best = nullptr;
  for (const Point &Next : Points)
    if (Fault.First.Time <= Next.Time && Next.Time < Fault.Second.Time &&
        (!Best || Next.Depth <= Best->Depth) &&
        !Parted.contains(Next.At.Node) &&
        Code.P.isUserCode(Next.At.Node->getBeginLoc()))
      Best = &Next;
  return Best ? Best->At : Spot();
}

} // namespace cudalint::kernel
