#include "analysis/Syntax.h"
#include "analysis/kernel/Strides.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/kernel/Explain.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

std::string spelling(const Term *BuiltIn) {
  return std::array{"threadIdx.", "blockIdx.", "blockDim.",
                    "gridDim."}[int(BuiltIn->Kind) - int(Op::ThreadIdx)] +
         std::string(1, 'x' + BuiltIn->Axis);
}

/// blockIdx.a * Size + threadIdx.b, and nothing else that tells threads apart.
struct GlobalIndex {
  const Term *Block, *Size, *Thread;
};

std::optional<GlobalIndex> asGlobalIndex(const Term *Index) {
  Polynomial Sum = Polynomial::of(Index).partOn(OnThread | OnBlock);
  GlobalIndex Parts{};
  if (Sum.size() != 2 || Sum.begin()->second != Sum.rbegin()->second)
    return std::nullopt;
  for (const auto &[Factors, Coefficient] : Sum)
    for (const Term *Factor : Factors)
      if (Factors.size() == 1 && Factor->Kind == Op::ThreadIdx)
        Parts.Thread = Factor;
      else if (Factors.size() == 2 && Factor->Kind == Op::BlockIdx)
        Parts.Block = Factor;
      else if (Factor->Kind == Op::BlockDim || Factor->Kind == Op::GridDim)
        Parts.Size = Factor;
  return Parts.Block && Parts.Size && Parts.Thread ? std::optional(Parts)
                                                   : std::nullopt;
}

void checkAxes(const Study &Done, Reporter &Out) {
  TermPool &Terms = Done.Code.Terms;
  const std::vector<Event> &Events = Done.Traced.Events;
  unsigned Axes = Done.Code.traitsOf(&Done.Kernel).Axes;
  llvm::DenseSet<std::tuple<const Term *, const Term *, const Term *>> Seen;
  llvm::DenseMap<const Term *, const Term *> ThreadOf;
  for (const Event &Made : Events) {
    const Term *Index = Made.What == Event::Definition ? Made.Left
                        : Made.IsGlobal                ? Made.Right
                                                       : nullptr;
    std::optional<GlobalIndex> Parts =
        Index ? asGlobalIndex(Index) : std::nullopt;
    if (!Parts ||
        !Seen.insert({Parts->Block, Parts->Size, Parts->Thread}).second)
      continue;
    auto [Block, Size, Thread] = *Parts;
    const Term *Meant = Done.Names.BlockSize[Thread->Axis];
    const Term *InLaterBlock = Terms.less(Terms.constant(0), Block);
    // A kernel that selects threads may use fewer than the block has.
    bool SelectsThreads = llvm::any_of(Events, [&](const Event &Test) {
      return Test.Result && Test.Result->Type == Bool &&
             (Test.Left->bare() == Thread || Test.Right->bare() == Thread) &&
             Test.Result->dependsOn(OnBlockDim | OnGridDim | OnGuess);
    });
    auto Report = [&](const Sample &Values, const std::string &Message) {
      showLaunch(Done, reportAt(Done, Out, Made.At, spelling(Thread), Message),
                 Values, Witness::Index);
    };
    const Term *Idle = Done.Names.Thread[Size->Axis],
               *Own = Done.Names.Block[Thread->Axis];
    bool IsMisscaled =
        Size != Meant && !SelectsThreads &&
        (Size->Kind == Op::GridDim || Done.Given.hasFixedBlock());
    if (std::optional<Sample> Values =
            IsMisscaled ? Done.find({InLaterBlock,
                                     Terms.negate(Terms.equal(Size, Meant))})
                        : std::nullopt) {
      int64_t Used = *Values->evaluate(Size),
              Threads = *Values->evaluate(Meant);
      Report(*Values,
             spelling(Block) + " is scaled by " + spelling(Size) +
                 ", which is " + std::to_string(Used) + ", but " +
                 spelling(Thread) + " has " + std::to_string(Threads) +
                 " values, so " +
                 (Used < Threads
                      ? "blocks 0 and 1 both take index " + std::to_string(Used)
                      : "no thread takes index " + std::to_string(Threads)));
    } else if (Size->Kind == Op::BlockDim && Size->IsConstant &&
               Idle->Kind == Op::ThreadIdx && !(Axes & Idle->Depends)) {
      Report(Done.typical(),
             spelling(Size) + " is paired with " + spelling(Thread) +
                 " and nothing reads " + spelling(Idle) +
                 ", so the threads along that axis all take the same element");
    } else if (ThreadOf.try_emplace(Block, Thread).first->second != Thread &&
               Own->Kind == Op::BlockIdx && !(Axes & Own->Depends)) {
      if (std::optional<Sample> Later =
              Done.find({Terms.less(Terms.constant(0), Own)}))
        Report(
            *Later,
            spelling(Thread) + " is paired with " + spelling(Block) +
                " and nothing reads " + spelling(Own) +
                ", so the blocks along that axis all take the same elements");
    }
  }
}

void checkStride(const Study &Done, const StrideLoop &Walk, Reporter &Out) {
  TermPool &Terms = Done.Code.Terms;
  Polynomial Start = Polynomial::of(Walk.Index),
             Step = Polynomial::of(Walk.Step->Right);
  unsigned Axes = Walk.Index->Depends & OnBlock;
  if (!std::has_single_bit(Axes) || Walk.Limit->dependsOn(OnBlock) ||
      Step.size() != 1 ||
      !Walk.Step->Right->dependsOn(OnBlockDim | OnGridDim) ||
      llvm::any_of(Step.begin()->first, [](const Term *Factor) {
        return Factor->Kind != Op::BlockDim && Factor->Kind != Op::GridDim;
      }))
    return;
  int Axis = std::countr_zero(Axes / OnBlockX);
  Polynomial OfBlock = Start.factorOf(Op::BlockIdx, Axis);
  if (OfBlock.size() != 1 || !OfBlock.partOn(OnThread).empty() ||
      llvm::any_of(OfBlock.begin()->first, [](const Term *Factor) {
        return Factor->Kind != Op::BlockDim;
      }))
    return;
  // In `threadIdx.x + blockIdx.x` the block is a place to start, not a share.
  if (Walk.Index->dependsOn(OnThread) && OfBlock.begin()->first.empty() &&
      OfBlock.begin()->second < WarpSize)
    return;
  const Term *Span =
      Terms.binary(Op::Mul, OfBlock.term(Terms),
                   Terms.convert(Done.Names.GridSize[Axis], Long));
  const Term *Stride = Step.term(Terms);
  // A multiple of the span belongs to a loop that is unrolled.
  bool HasOtherAxis =
      llvm::any_of(Step.begin()->first,
                   [&](const Term *Factor) {
                     return Factor->Kind == Op::GridDim && Factor->Axis != Axis;
                   }) &&
      !llvm::is_contained(Step.begin()->first, Done.Names.GridSize[Axis]);
  if (Step.multipleOf(Polynomial::of(Span)) ||
      (!Done.Given.hasFixedBlock() && Walk.Step->Right->dependsOn(OnGridDim) &&
       OfBlock.begin()->first.empty()))
    return;
  std::optional<Sample> Values = Done.find(
      {HasOtherAxis ? Terms.less(Span, Walk.Limit) : Walk.Whole->Second,
       HasOtherAxis ? Terms.negate(Terms.equal(Stride, Span))
                    : Terms.less(Terms.constant(0),
                                 Terms.binary(Op::Rem, Stride, Span))});
  if (!Values)
    return;
  int64_t Used = *Values->evaluate(Stride), Meant = *Values->evaluate(Span);
  showLaunch(
      Done,
      reportAt(Done, Out, Walk.Step->At, "stride",
               "this loop's stride is " + Twine(Used) +
                   ", but the grid spans " + Twine(Meant) + ", so " +
                   (Used < Meant ? "several threads take the same element"
                                 : "some elements are left out")),
      *Values, Witness::Index);
}

/// Whether \p Change is all that the loop does to a variable from outside it.
bool isOnlyChange(const Program &Code, const Stmt *Loop, const Stmt *Change) {
  const Expr *Target = modifiedBy(Change);
  const ValueDecl *Variable =
      Target ? referencedDecl(Target->IgnoreParens()) : nullptr;
  return Variable && Code.P.isUserCode(Change->getBeginLoc()) &&
         contains(Loop, Change) && !anyNode(Loop, [&](const Stmt *Node) {
           const Expr *Changed = modifiedBy(Node);
           return llvm::is_contained(variablesIn(Node), Variable) ||
                  (Node != Change && Changed &&
                   referencedDecl(Changed->IgnoreParens()) == Variable);
         });
}

bool involves(const Term *Whole, const Term *Index) {
  return anyPart(Whole, [&](const Term *Part) {
    return Part == Index->bare() || (Part->Kind == Op::Input &&
                                     Part->dependsOn(Index->Depends & OnBlock));
  });
}

/// Whether a return is for one element, and the loop had more to store.
bool dropsRest(const Study &Done, const StrideLoop &Walk, const Event &Exit) {
  const std::vector<Event> &Events = Done.Traced.Events;
  if (Exit.At.Through != Walk.Step->At.Through || Exit.Condition->IsConstant)
    return false;
  const Term *Test = conjunctsOf(Exit.Condition).back();
  bool IsPeriodic = anyPart(Test, [&](const Term *Part) {
    return Part->Kind == Op::Rem && involves(Part->A, Walk.Index);
  });
  auto IsWrite = [&](const Event &Made) {
    return Made.What == Event::Write && Walk.contains(Made);
  };
  // A search stores its hit and then returns. An index past the end stays so.
  return (IsPeriodic || Test->dependsOn(OnData)) &&
         involves(Test, Walk.Index) &&
         llvm::none_of(Events,
                       [&](const Event &Made) {
                         return IsWrite(Made) &&
                                Made.Condition == Exit.Condition &&
                                !involves(Made.Left, Walk.Index);
                       }) &&
         llvm::any_of(Events, [&](const Event &Made) {
           return IsWrite(Made) && &Made > &Exit &&
                  (involves(Made.Left, Walk.Index) ||
                   Made.Left->dependsOn(Inexact));
         });
}

void checkBody(const Study &Done, const StrideLoop &Walk, Reporter &Out) {
  std::optional<Sample> Values;
  auto Repeats = [&] {
    Conditions Goal;
    for (const Term *Part : conjunctsOf(Walk.Whole->Second))
      if (!Part->dependsOn(Inexact))
        Goal.push_back(Part);
    return (Values = Done.findAmongLarge(Goal)).has_value();
  };
  for (const Event &Made : Done.Traced.Events) {
    if (!Walk.contains(Made))
      continue;
    std::string Subject, Message;
    if (Made.IsGlobal && involves(Made.Right, Walk.Index) &&
        isOnlyChange(Done.Code, Walk.Whole->Statement, Made.At.Node)) {
      Subject = baseName(Done.Code, Made.At.Node);
      Message = "'" + Subject +
                "' moves by the element's own offset in every iteration, "
                "so it is wrong from the second on";
    } else if (Made.What == Event::Return && dropsRest(Done, Walk, Made)) {
      Subject = "return";
      Message = "this return is for one element, but drops all later ones of "
                "the thread";
    }
    if (Subject.empty() || !Repeats())
      continue;
    Finding &Fault = reportAt(Done, Out, Made.At, Subject, Message);
    noteAt(Done, Fault, {Walk.Whole->Statement, Walk.Step->At.Through},
           threadInGrid(Done, *Values) + " runs this loop more than once");
    showLaunch(Done, Fault, *Values, Witness::Index);
  }
}

void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>()) {
    if (Done.IsVoid)
      continue;
    checkAxes(Done, Out);
    for (const StrideLoop &Walk : strideLoopsIn(Done.Traced, Done.Code.Terms)) {
      if (Walk.Whole->Second)
        checkStride(Done, Walk, Out);
      if (Walk.Whole->Second && Walk.spansGrid())
        checkBody(Done, Walk, Out);
    }
  }
}

} // namespace

extern const Check ThreadIndexCheck{.Name = "cuda-kernel-thread-index",
                                    .RunsOn = Side::Device,
                                    .StudiesKernels = true,
                                    .Run = run};

} // namespace cudalint
