#include "analysis/Comparison.h"
#include "analysis/Syntax.h"
#include "analysis/device/KernelLimits.h"
#include "analysis/kernel/host/Demands.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/fix/FixBuilder.h"
#include "checks/launch/Arguments.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

bool isAxisLimit(std::optional<int64_t> Value) {
  return Value == MaxGrid[1] || Value == MaxGrid[1] + 1;
}

/// The `(16, 16)` that a dim3 is made from, or null.
const BinaryOperator *commaIn(const Stmt *Node) {
  const auto *Made = dyn_cast<CXXConstructExpr>(Node);
  if (!Made || !Made->getNumArgs() ||
      nameOf(classOf(Made->getType())) != "dim3")
    return nullptr;
  const auto *Comma =
      dyn_cast<BinaryOperator>(Made->getArg(0)->IgnoreParenImpCasts());
  return Comma && Comma->isCommaOp() && isPure(Comma->getLHS()) &&
                 Comma->getLHS()->getType()->isArithmeticType()
             ? Comma
             : nullptr;
}

struct ShapeJudge {
  Pass &P;
  Reporter &Out;
  const HostCode &Host;
  const HostTrace &Run;
  const Operation &Made;
  const Launch &Given = *Made.Launched;
  TermPool &Terms = Host.Code->Terms;

  Finding &report(Extent Which, const Twine &Message) {
    Finding &Fault = Out.report(
        Host.siteOf(Made), Which == Extent::Grid ? "grid" : "block", Message);
    noteExtent(P, Fault, Made, Which);
    return Fault;
  }

  static std::string sideName(Extent Which, int Axis) {
    return (Which == Extent::Grid ? "the grid's " : "the block's ") +
           std::string(1, 'x' + Axis);
  }

  std::optional<Sample> exceeds(const Term *Size, int64_t Most) const {
    return Host.find(Made, Terms.less(Terms.constant(Most), Size));
  }

  bool isRunTimeCount(const Term *Size) const {
    return Size->dependsOn(OnInput) && !Size->dependsOn(OnUnseen) &&
           !Given.IsDoubted;
  }

  bool judgeSwapped() {
    for (int Axis = 0; Axis < 3; ++Axis) {
      std::optional<RoundedUp> Blocks = roundedUp(Given.Block[Axis], Terms);
      if (!Blocks ||
          Polynomial::of(Blocks->Each) != Polynomial::of(Given.Grid[Axis]) ||
          Given.Grid[Axis]->is(1) || Given.IsDoubted ||
          !exceeds(Given.Block[Axis], MaxBlock[Axis]))
        continue;
      Finding &Fault = report(
          Extent::Block,
          "the grid and the block have changed places: the launch is refused "
          "once the count of blocks passes " +
              Twine(MaxBlock[Axis]));
      const Expr *Grid = writtenExtent(Made, Extent::Grid),
                 *Block = writtenExtent(Made, Extent::Block);
      if (Grid && Block) {
        FixBuilder Fix(P, "swap them", /*Safe=*/false);
        Fix.replace(Grid, textOf(P, Block));
        Fix.replace(Block, textOf(P, Grid));
        Fix.offer(Fault);
      }
      return true;
    }
    return false;
  }

  bool judgeLimits(Extent Which, const Sizes &All, const Triple &Most) {
    for (int Axis = 0; Axis < 3; ++Axis) {
      std::optional<int64_t> Value = Host.largest(Made, All[Axis], Most[Axis]);
      if (Value)
        report(Which, sideName(Which, Axis) + " is " + Twine(*Value) +
                          ", above the limit of " + Twine(Most[Axis]) +
                          ", so the launch is refused");
      else if (All[Axis]->is(0) && !Run.HasGaps && Host.mayHappen(Made))
        report(Which,
               sideName(Which, Axis) + " is 0, so the launch is refused");
      else
        continue;
      return true;
    }
    return false;
  }

  void judgeThreads() {
    if (auto Threads = Host.largest(Made, Host.threadsOf(Made), MaxThreads))
      report(Extent::Block, "the block has " + Twine(*Threads) +
                                " threads, above the limit of 1024, so the "
                                "launch is refused");
  }

  bool isTestedAgainstLimit(const Term *Size) const {
    auto Compares = [&](const Term *Limit, const Term *Other) {
      return Limit->IsConstant && isAxisLimit(Limit->Value) &&
             Other->bare() == Size->bare();
    };
    return anyPart(Made.Condition, [&](const Term *Part) {
      return Part->Kind == Op::Less &&
             (Compares(Part->A, Part->B) || Compares(Part->B, Part->A));
    });
  }

  void noteTest(Finding &Fault) const {
    anyNode(Run.functionAt(Made.At).getBody(), [&](const Stmt *Node) {
      const auto *Test = dyn_cast<BinaryOperator>(Node);
      if (!Test || !Test->isRelationalOp() ||
          !(isAxisLimit(constantOf(Test->getLHS(), P.ast())) ||
            isAxisLimit(constantOf(Test->getRHS(), P.ast()))))
        return false;
      Fault.Notes.push_back(P.note(Test->getBeginLoc(), "the test is here"));
      return true;
    });
  }

  /// Whether the function has the same count on \p Axis of a grid that uses x
  /// too. This launch then only takes a remainder.
  bool hasWiderSibling(int Axis) const {
    return llvm::any_of(Run.Operations, [&](const Operation &Other) {
      return Other.Launched && Other.At.Through == Made.At.Through &&
             Other.Launched->Grid[Axis] == Given.Grid[Axis] &&
             !Other.Launched->Grid[0]->IsConstant;
    });
  }

  void judgeHeight(int Axis) {
    const Term *Size = Given.Grid[Axis], *Other = Given.Grid[3 - Axis];
    if (Size->IsConstant || isTestedAgainstLimit(Size))
      return;
    if (isTestedAgainstLimit(Other) && !Host.restsOnUnseenCall(Size) &&
        !Given.IsDoubted && exceeds(Size, MaxGrid[Axis]))
      noteTest(report(Extent::Grid,
                      sideName(Extent::Grid, 3 - Axis) +
                          " is tested against the limit of 65535, but its " +
                          Twine(char('x' + Axis)) +
                          " is not, and the launch is refused above that"));
    else if (Given.Grid[0]->is(1) && Other->is(1) && isRunTimeCount(Size) &&
             !hasWiderSibling(Axis) && exceeds(Size, MaxGrid[Axis]))
      report(Extent::Grid,
             sideName(Extent::Grid, Axis) +
                 " is a count with no limit, and the launch is refused above "
                 "65535; x is free, and has room for 2147483647");
  }

  void judgeCluster(int Axis) {
    const Term *Size = Given.Grid[Axis], *Each = Given.Cluster[Axis];
    // A grid that is rounded up is meant for any count.
    if (!Each || !Each->IsConstant || Each->Value < 2 ||
        !(Size->IsConstant || (isRunTimeCount(Size) && roundedUp(Size, Terms))))
      return;
    const Term *Rest = Terms.binary(Op::Rem, Size, Each);
    if (auto Values = Host.find(Made, Terms.convert(Rest, Bool)))
      report(Extent::Grid, sideName(Extent::Grid, Axis) +
                               (Size->IsConstant ? " is " : " can be ") +
                               Twine(*Values->evaluate(Size)) +
                               ", which the cluster's " + Twine(Each->Value) +
                               " does not divide, so the launch is refused");
  }

  void run() {
    if (judgeSwapped())
      return;
    // A template's sizeof is only guessed.
    if (!Run.Root->isTemplated()) {
      if (!judgeLimits(Extent::Block, Given.Block, MaxBlock))
        judgeThreads();
      if (judgeLimits(Extent::Grid, Given.Grid, MaxGrid))
        return;
    }
    judgeHeight(1);
    judgeHeight(2);
    for (int Axis = 0; Axis < 3; ++Axis)
      judgeCluster(Axis);
  }
};

void reportComma(Pass &P, Reporter &Out, const HostCode &Host,
                 const CXXConstructExpr &Made, const BinaryOperator &Comma) {
  const Expr *Whole = Made.getArg(0)->IgnoreImpCasts();
  Finding &Fault = Out.report(
      P.site(Whole->getBeginLoc(), Whole->getSourceRange()), "comma",
      "this is the comma operator: the dim3 gets the last value as its x, and "
      "1 as its y and z");
  Host.forEach(Operation::Launches, [&](auto &, const Operation &Launch) {
    for (Extent Which : {Extent::Grid, Extent::Block})
      if (Fault.Notes.empty() &&
          findBehind(writtenExtent(Launch, Which),
                     [&](const Stmt *Node) { return Node == &Comma; }))
        Fault.Notes.push_back(
            P.note(Launch.At.Node->getBeginLoc(), "it is launched here"));
  });
  size_t Parts = 1;
  for (const auto *Next = &Comma; Next && Next->isCommaOp();
       Next = dyn_cast<BinaryOperator>(Next->getLHS()))
    ++Parts;
  FixBuilder Fix(P, "construct a dim3 from all of them", /*Safe=*/false);
  Fix.replace(Whole, "dim3" + textOf(P, Whole));
  if (Parts <= 3 && isa<ParenExpr>(Whole) &&
      cast<ParenExpr>(Whole)->getSubExpr() == &Comma &&
      (Made.getNumArgs() < 2 || Made.getArg(1)->isDefaultArgument()))
    Fix.offer(Fault);
}

void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  Host.forEach(Operation::Launches, [&](auto &Run, const Operation &Made) {
    ShapeJudge{P, Out, Host, Run, Made}.run();
  });
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      if (const BinaryOperator *Comma = commaIn(Node))
        reportComma(P, Out, Host, *cast<CXXConstructExpr>(Node), *Comma);
    });
}

void compare(const Comparison &File, Reporter &Out) {
  if (!File.host())
    return;
  for (const Demand &Asked : File.host()->facts<Demands>()) {
    std::map<int64_t, std::pair<ArchSet, Location>> Exceeded;
    bool FitsSome = false;
    for (const PassSummary &Each : File.Passes) {
      auto &Limits = Each.facts<KernelLimits>();
      auto Known = Limits.find(Asked.Kernel);
      if (Known == Limits.end())
        continue;
      if (int64_t Most = Known->second.MaxThreads; Most && Asked.Threads > Most)
        Exceeded[Most] = {unite(Exceeded[Most].first, Each.Archs),
                          Known->second.Where};
      else
        FitsSome = true;
    }
    if (Asked.Threads > MaxThreads || (FitsSome && Asked.Untested.empty()))
      continue;
    for (const auto &[Most, Place] : Exceeded) {
      Finding &Fault = Out.report(
          Asked.At, "bounds",
          "the block has " + Twine(Asked.Threads) + " threads, and '" +
              Asked.Kernel.Name + "' is bounded to " + Twine(Most) +
              (FitsSome ? "" : ", so the launch is refused"));
      Fault.Notes.push_back({Place.second, "its __launch_bounds__ are here"});
      if (FitsSome) {
        Fault.on(Place.first, RefusesLaunch).Kernel = Asked.Kernel;
        Fault.UnlessCallersTest = Asked.Untested.leftToOthers();
      }
    }
  }
}

} // namespace

extern const Check ShapeCheck{.Name = "cuda-launch-shape",
                              .RunsOn = Side::Host,
                              .Words = LaunchWords,
                              .Run = run,
                              .KeepFacts = keepFacts<Demands, KernelLimits>,
                              .Compare = compare};

} // namespace cudalint
