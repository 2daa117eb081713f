#include "analysis/Syntax.h"
#include "analysis/kernel/Strides.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/kernel/Explain.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

bool isAccess(const Event &Made) {
  return (Made.What == Event::Read || Made.What == Event::Write) &&
         Made.Buffer && Made.Left->dependsOn(OnThread) &&
         !Made.Left->dependsOn(Inexact);
}

bool hasPart(const Term *Whole, const Term *Wanted) {
  return anyPart(Whole, [&](const Term *Part) { return Part == Wanted; });
}

/// Judges the accesses to buffers, whose sizes only the guards, the grid and
/// sometimes an allocation tell.
class BufferBounds {
public:
  BufferBounds(const Study &Done, Reporter &Out)
      : Done(Done), Out(Out), Terms(Done.Code.Terms),
        Events(Done.Traced.Events), Guards(guardsIn(Done.Traced, Terms)) {
    for (int Axis = 0; Axis < 3; ++Axis)
      Rounded[Axis] = roundedUp(Done.Given.Grid[Axis], Terms);
    for (const Event &Made : Events)
      if (isAccess(Made))
        judge(Made);
  }

private:
  void judge(const Event &Made) {
    Polynomial Offset = Polynomial::of(Made.Left);
    for (const Guard &Bound : Guards)
      if (Bound.IsInclusive ? judgeInclusive(Made, Offset, Bound)
                            : judgeOutside(Made, Offset, Bound))
        return;
    for (int Axis = 0; Axis < 3; ++Axis)
      if (Rounded[Axis] && !LacksGuard)
        LacksGuard = judgeUnguarded(Made, Offset, Axis);
    judgeEither(Made, Offset);
    judgeAllocation(Made);
  }

  /// `if (x >= w && y >= h) return;` stops only the threads that fail both.
  void judgeEither(const Event &Made, const Polynomial &Offset) {
    for (const Term *Part : conjunctsOf(Made.Condition)) {
      if (Part->Kind != Op::Either &&
          !(Part->Kind == Op::Not && Part->A->Kind == Op::Both))
        continue;
      auto Joined = llvm::to_vector(
          llvm::make_filter_range(Guards, [&](const Guard &Bound) {
            return !Bound.IsInclusive && hasPart(Part, Bound.Holds) &&
                   coversExactly(Bound);
          }));
      if (Joined.size() < 2 || Joined[0].Index == Joined[1].Index ||
          Offset.partOn(Joined[1].Index->Depends & OnBlock).empty())
        continue;
      if (Finding *Fault = report(Made, Terms.negate(Joined[1].Holds),
                                  "past the end: the guard stops only threads "
                                  "that are outside on both axes"))
        noteAt(Done, *Fault, Joined[1].Test->At, "the guard is here");
    }
  }

  /// Where all sizes are constants, tries the threads at the edges.
  void judgeAllocation(const Event &Made) {
    const Term *Bytes = Made.Buffer->Bytes;
    if (!Bytes || !Bytes->IsConstant || Made.Buffer->Declaration ||
        !Reported.empty() || Done.MayLackGuard ||
        (Made.Left->Depends | Made.Condition->Depends) & (OnGuess | Inexact) ||
        !Done.Given.hasFixedBlock() ||
        !llvm::all_of(Done.Given.Grid, std::mem_fn(&Term::IsConstant)))
      return;
    // An allocation of as many bytes as elements is cuda-memory-size's fault.
    for (size_t Index = 0; Index < Done.Kernel.getNumParams(); ++Index)
      if (Made.Right->Value > 1 &&
          Done.argument(Index).Symbol->is(Bytes->Value))
        return;
    Sample Last = Done.atEnd(Done.typical());
    std::vector<Sample> Edges{Last};
    int64_t Width = Last.Thread[0] + 1;
    for (const Guard &Bound : Guards)
      if (int64_t Index = Bound.Limit->Value - !Bound.IsInclusive;
          Bound.Limit->IsConstant && Index >= 0 &&
          Index / Width <= Last.Block[0]) {
        Edges.emplace_back(Last).Block[0] = Index / Width;
        Edges.back().Thread[0] = Index % Width;
      }
    for (const Sample &Values : Edges)
      if (Values.evaluate(Made.Condition) == 1 &&
          *Values.evaluate(Made.Left) > Bytes->Value - Made.Right->Value) {
        Reported.insert(Bytes);
        show(Made, Values,
             "past the " + std::to_string(Bytes->Value) +
                 " bytes that the host allocates");
        return;
      }
  }

  /// Whether the grid has a thread for each index below the guard's limit, and
  /// no block more.
  bool coversExactly(const Guard &Bound) const {
    for (int Axis = 0; Axis < 3; ++Axis)
      if (Rounded[Axis] && !Done.Given.IsDoubted &&
          !(Bound.IsInclusive && Rounded[Axis]->HasSpare) &&
          Bound.Index->dependsOn(OnBlockX << Axis) &&
          Polynomial::of(Rounded[Axis]->Count) == Polynomial::of(Bound.Limit))
        return true;
    return false;
  }

  /// Whether the threads that fail the guard leave the kernel.
  bool isEarlyReturn(const Guard &Bound) const {
    return llvm::any_of(Events, [&](const Event &Exit) {
      return Exit.What == Event::Return && !Exit.At.Through && !Exit.In &&
             !Exit.Condition->IsConstant &&
             hasPart(conjunctsOf(Exit.Condition).back(),
                     Terms.negate(Bound.Holds));
    });
  }

  /// Whether \p Made is indented like the body of the guard, which has no
  /// braces.
  bool looksGuarded(const Event &Made, const Guard &Bound) const {
    auto ColumnOf = [&](const Stmt *Node) {
      return Done.Code.P.locate(Node->getBeginLoc()).Column;
    };
    return Made.At.Through == Bound.Test->At.Through && &Made > Bound.Test &&
           anyNode(Done.functionAt(Made.At).getBody(), [&](const Stmt *Block) {
             const IfStmt *If = nullptr;
             for (const Stmt *Next : Block->children()) {
               if (If && Next && ColumnOf(Next) == ColumnOf(If->getThen()) &&
                   ColumnOf(Next) > ColumnOf(If)) {
                 if (contains(Next, Made.At.Node))
                   return true;
                 continue;
               }
               If = dyn_cast_or_null<IfStmt>(Next);
               if (If && (isa<CompoundStmt>(If->getThen()) ||
                          !contains(If->getCond(), Bound.Test->At.Node)))
                 If = nullptr;
             }
             return false;
           });
  }

  bool judgeOutside(const Event &Made, const Polynomial &Offset,
                    const Guard &Bound) {
    if (Made.Condition->dependsOn(Bound.Index->Depends & OnThread) ||
        !Bound.Index->dependsOn(OnThread) ||
        !Offset.partOn(OnThread).multipleOf(
            Polynomial::of(Bound.Index).partOn(OnThread)))
      return false;
    bool IsBefore = &Made < Bound.Test;
    bool IsSameElsewhere = llvm::any_of(Events, [&](const Event &Other) {
      return isAccess(Other) && Other.Buffer == Made.Buffer &&
             Other.Left == Made.Left &&
             llvm::is_contained(conjunctsOf(Other.Condition), Bound.Holds);
    });
    bool IsAtIndex = Bound.Index->dependsOn(OnBlock) &&
                     Offset.multipleOf(Polynomial::of(Bound.Index));
    // A launch that is not understood leaves the early return as evidence.
    bool IsOpen =
        !Done.Given.IsDoubted &&
        llvm::none_of(Rounded, [](auto &Axis) { return Axis.has_value(); }) &&
        Bound.Limit->bare()->Kind == Op::Input;
    if (!(IsAtIndex && coversExactly(Bound) && (IsBefore || IsSameElsewhere)) &&
        !(IsAtIndex && IsOpen && IsBefore && isEarlyReturn(Bound)) &&
        !(IsSameElsewhere && looksGuarded(Made, Bound)))
      return false;
    Finding *Fault = report(Made, Terms.equal(Bound.Index, Bound.Limit),
                            IsBefore ? "before the guard that would stop it"
                                     : "outside the guard that would stop it");
    if (Fault)
      noteAt(Done, *Fault, Bound.Test->At, "the guard is here");
    return Fault;
  }

  bool judgeInclusive(const Event &Made, const Polynomial &Offset,
                      const Guard &Bound) {
    Polynomial Index = Polynomial::of(Bound.Index);
    bool IsPlain = Index == Index.partOn(OnThread | OnBlock) &&
                   Offset.partOn(Bound.Index->Depends & (OnThread | OnBlock)) ==
                       Offset.partOn(OnThread | OnBlock) &&
                   Offset.multipleOf(Index);
    if (!Bound.Index->dependsOn(OnThread) ||
        !hasPart(Made.Condition, Bound.Test->Result) || !IsPlain ||
        !(coversExactly(Bound) || Made.Buffer->Bytes))
      return false;
    Finding *Fault = report(Made, Terms.equal(Bound.Index, Bound.Limit),
                            "one past the last element");
    if (Fault)
      noteAt(Done, *Fault, Bound.Test->At,
             "the guard lets the count itself through");
    return Fault;
  }

  bool judgeUnguarded(const Event &Made, const Polynomial &Offset, int Axis) {
    auto [Count, Each, HasSpare] = *Rounded[Axis];
    unsigned OnAxis = OnBlockX << Axis;
    bool IsTested = llvm::any_of(Events, [&](const Event &Test) {
      return Test.Result && Test.Result->Type == Bool &&
             Test.Result->dependsOn(OnAxis);
    });
    // A buffer from code that was not followed may be padded.
    if (IsTested || Done.MayLackGuard || Done.Given.IsDoubted ||
        Made.Condition->dependsOn(OnAxis) ||
        Count->dependsOn(OnData | OnUnseen) ||
        (!Made.Buffer->Bytes &&
         Made.Buffer->Identity->dependsOn(OnData | OnUnseen)))
      return false;
    const Term *OfBlock = Offset.factorOf(Op::BlockIdx, Axis).term(Terms);
    for (int Inner = 0; Inner < 3 && !OfBlock->is(0); ++Inner) {
      const Term *Threads = Terms.convert(Done.Given.Block[Inner], Long),
                 *OfThread = Offset.factorOf(Op::ThreadIdx, Inner).term(Terms);
      const Term *Share =
          Terms.binary(Op::Div, Terms.convert(Each, Long), Threads);
      auto Times = [&](const Term *L, const Term *R) {
        return Terms.binary(Op::Mul, Terms.convert(L, Long),
                            Terms.convert(R, Long));
      };
      const Term *First =
          Terms.binary(Op::Add, Times(Done.Names.Block[Axis], Each),
                       Times(Done.Names.Thread[Inner], Share));
      if (OfThread->is(0) || Threads->is(1) ||
          Done.typical().evaluate(
              Terms.equal(Times(OfThread, Threads), OfBlock)) != 1)
        continue;
      if (Finding *Fault =
              report(Made, Terms.negate(Terms.less(First, Count)),
                     "past the end: the grid is rounded up in " +
                         std::string(1, 'x' + Axis) +
                         ", and the kernel does not test that index"))
        return Fault;
    }
    return false;
  }

  /// Reports \p Made if some thread that makes it has \p IsOutside.
  Finding *report(const Event &Made, const Term *IsOutside, StringRef Where) {
    if (Reported.contains(IsOutside))
      return nullptr;
    Conditions Goal{Made.Condition, IsOutside};
    const Term *Bytes = Made.Buffer->Bytes;
    if (Bytes && Bytes->dependsOn(OnData | OnUnseen))
      return nullptr;
    if (Bytes)
      Goal.push_back(
          Terms.less(Bytes, Terms.binary(Op::Add, Made.Left, Made.Right)));
    std::optional<Sample> Values = Done.findAtEdge(Goal);
    if (!Values)
      return nullptr;
    // Accesses that lack the same guard are one fault.
    Reported.insert(IsOutside);
    return &show(Made, *Values, Where);
  }

  Finding &show(const Event &Made, const Sample &Values, StringRef Where) {
    const Term *Bytes = Made.Buffer->Bytes;
    int64_t Offset = *Values.evaluate(Made.Left);
    std::string Name = baseName(Done.Code, Done.Code.userSpot(Made.At).Node);
    Finding &Fault = reportAt(
        Done, Out, Made.At, Name,
        threadInGrid(Done, Values) +
            (Made.What == Event::Read ? " reads '" : " writes '") + Name + "[" +
            std::to_string(Offset / Made.Right->Value) + "]' " + Where);
    showLaunch(Done, Fault, Values, Witness::Bounds);
    for (auto [Index, Given] : llvm::enumerate(Fault.ShownBy->Arguments))
      if (Done.argument(Index).Base == Made.Buffer) {
        Given.ElementBytes = Done.Code.sizeOf(
            Done.Kernel.getParamDecl(Index)->getType()->getPointeeType());
        Given.Number = (Bytes ? *Values.evaluate(Bytes) : Offset) /
                       std::max<int64_t>(Given.ElementBytes, 1);
      }
    return Fault;
  }

  const Study &Done;
  Reporter &Out;
  TermPool &Terms;
  const std::vector<Event> &Events;
  const std::vector<Guard> Guards;
  std::array<std::optional<RoundedUp>, 3> Rounded;
  llvm::DenseSet<const Term *> Reported;
  bool LacksGuard = false;
};

void reportOverruns(const Study &Done, Reporter &Out) {
  llvm::DenseSet<const ValueDecl *> Reported;
  for (const Shown<Overrun> &Over : Done.Overruns) {
    if (!Reported.insert(Over.Array).second)
      continue;
    Finding &Fault = reportAt(
        Done, Out, Over.By.At, nameOf(Over.Array),
        threadName(Done, Over.Values, Over.By.Lane) +
            (Over.By.Kind == Access::Read ? " reads " : " writes ") +
            elementName(Done.Code, *Over.Array, Over.Offset) +
            (Over.Offset < 0 ? ", before the start of its "
                             : ", beyond the end of its ") +
            std::to_string(Done.Code.sizeOf(Over.Array->getType())) + " bytes");
    Fault.Notes.push_back(
        Done.Code.P.note(Over.Array->getLocation(), "it is declared here"));
    showLaunch(Done, Fault, Over.Values, Witness::Bounds);
  }
}

void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>())
    if (!Done.IsVoid) {
      reportOverruns(Done, Out);
      const BufferBounds Judged(Done, Out);
    }
}

} // namespace

extern const Check BoundsCheck{.Name = "cuda-kernel-bounds",
                               .RunsOn = Side::Device,
                               .StudiesKernels = true,
                               .Run = run};

} // namespace cudalint
