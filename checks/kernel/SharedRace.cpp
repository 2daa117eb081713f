#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "checks/fix/FixBuilder.h"
#include "checks/kernel/Explain.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

static std::string verbOf(const Party &One) {
  return std::array{"reads", "writes", "atomically updates"}[int(One.Kind)];
}

static std::string describe(const Study &Done, const ShownRace &Fault) {
  auto NameOf = [&](const Party &One) {
    return !One.IsCooperative ? threadName(Done, Fault.Values, One.Lane)
           : Fault.Form == Race::InFlight && &One == &Fault.First
               ? "the group"
               : "warp " + std::to_string(One.Lane / WarpSize);
  };
  std::string First = NameOf(Fault.First), Second = NameOf(Fault.Second),
              Element = elementName(Done.Code, *Fault.Variable, Fault.Offset);
  if (Fault.Form == Race::Collective)
    return "this collective reuses '" + Fault.Variable->getNameAsString() +
           "' while other threads may still be in the last one, with no "
           "barrier between";
  if (Fault.Form == Race::InFlight)
    return Second + " reads " + Element + " before " +
           (First == Second ? "its own copy" : "the copy by " + First) +
           " has been waited for";
  if (Fault.First.Time == Fault.Second.Time)
    return First + " and " + Second + " write different values to " + Element;
  return Second + " " + verbOf(Fault.Second) + " " + Element + ", which " +
         First + " " + verbOf(Fault.First) + " with no barrier between" +
         (Fault.Form == Race::AnyElement
              ? ", as with any element that the data may choose"
              : "");
}

/// Whether the threads that were seen to reach \p Before together do so in
/// every instance of the kernel and in every build.
static bool isAlwaysReached(const Pass &P, const FunctionDecl &Kernel,
                            Spot Before) {
  StringRef Text = textOf(P, Kernel.getBody());
  if (Before.Through || Text.empty() || Text.contains("#if"))
    return false;
  return !(Kernel.isTemplateInstantiation() || Kernel.isTemplated()) ||
         !anyNode(Kernel.getBody(), [&](const Stmt *Node) {
           return isa<ReturnStmt, BreakStmt, ContinueStmt>(Node) ||
                  (isa<IfStmt, SwitchStmt>(Node) &&
                   contains(Node, Before.Node));
         });
}

static void offerBarrier(Pass &P, const Study &Done, const ShownRace &Race,
                         Finding &Fault) {
  Spot Before = Race.Cure;
  const FunctionDecl *In = &Done.functionAt(Before);
  // Only a function that has a barrier is known to be called by whole blocks.
  if (Before.Through && (executionSpace(*In) != ExecutionSpace::Device ||
                         !Done.Code.traitsOf(In).Synchronizes))
    return;
  const Stmt *Body = In->getBody();
  std::optional<StatementSite> Site = statementAround(P, Body, Before.Node);
  if (!Site || Site->statement() != Before.Node || Site->isInMacroArgument() ||
      (!Site->isInBlock() && !hasFixedEnd(P, *Site)))
    return;
  // Two writes may be of regions that were meant to lie apart.
  bool AreWrites =
      Race.First.Kind == Access::Write && Race.Second.Kind == Access::Write;
  FixBuilder Fix(P, "insert a barrier",
                 !AreWrites && isAlwaysReached(P, Done.Kernel, Before));
  // `#pragma unroll` belongs to its loop, and the barrier goes above both.
  if (const auto *Hinted = dyn_cast<AttributedStmt>(Before.Node);
      Hinted && Site->isInBlock() && textOf(P, Site->Range).starts_with("#"))
    Fix.insert(
        Site->Range.getBegin().getLocWithOffset(-int(Site->Indent.size())),
        Lexer::getIndentationForLine(Hinted->getSubStmt()->getBeginLoc(),
                                     P.sources()) +
            "__syncthreads();\n");
  else
    Fix.surround(*Site, {"__syncthreads();"}, {}, !Site->isInBlock());
  Fix.offer(Fault);
}

static void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>())
    for (const ShownRace &Race : Done.Races) {
      Finding &Fault = reportAt(Done, Out, Race.Second.At,
                                nameOf(Race.Variable), describe(Done, Race));
      if (Race.First.Time != Race.Second.Time)
        noteAt(Done, Fault, Race.First.At,
               Race.Form == Race::Collective     ? "the last collective is here"
               : Race.Form == Race::InFlight     ? "the copy starts here"
               : Race.First.Kind == Access::Read ? "the read is here"
                                                 : "the write is here");
      showLaunch(Done, Fault, Race.Values, Witness::Race);
      if (Race.Cure.Node)
        offerBarrier(P, Done, Race, Fault);
      else if (Race.Form == Race::Plain &&
               Race.First.Time != Race.Second.Time && Race.IsWithinWarp)
        Fault.advise(
            "since Volta, the threads of a warp do not run in step; put "
            "__syncwarp() between each read and write");
    }
}

extern const Check SharedRaceCheck{.Name = "cuda-kernel-shared-race",
                                   .RunsOn = Side::Device,
                                   .StudiesKernels = true,
                                   .Run = run};

} // namespace cudalint
