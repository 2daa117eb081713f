#include "analysis/Syntax.h"
#include "checks/launch/Arguments.h"
#include "toolkit/SharedMemory.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

/// A tensor's sizes are separate unknowns here, so a test of any tensor's
/// numel() is taken to be about them.
static bool followsTestOfElements(const HostCode &Host, const Operation &Made) {
  auto Compares = [&](const Term *Zero, const Term *Count) {
    return Zero->is(0) && Host.ElementCounts.contains(Count->bare());
  };
  return anyPart(Made.Condition, [&](const Term *Part) {
    // `n < 0` tells no empty tensor from another.
    return (Part->Kind == Op::Less && Compares(Part->A, Part->B)) ||
           (Part->Kind == Op::Equal &&
            (Compares(Part->A, Part->B) || Compares(Part->B, Part->A)));
  });
}

static bool canBeEmpty(const HostCode &Host, const Operation &Made,
                       const Term *Size) {
  TermPool &Terms = Host.Code->Terms;
  const Term *Zero = Terms.constant(0);
  return llvm::any_of(variablesOf(Size), [&](const Term *Input) {
    Sample Empty;
    Empty.choose(Input, 0);
    return Input->dependsOn(OnInput) && Empty.evaluate(Size) == 0 &&
           Host.find(Made, Terms.both(Terms.equal(Input, Zero),
                                      Terms.equal(Size, Zero)));
  });
}

static bool optsIn(const HostCode &Host, const Operation &Made) {
  bool Found = false;
  Host.forEach(Operation::OptsIn, [&](auto &, const Operation &OptIn) {
    Found |= OptIn.Function == Made.Function || !OptIn.Function ||
             !Made.Function || OptIn.Function->What == Region::Unknown;
  });
  return Found;
}

/// Whether the host compares \p Size with something that it learns as it runs.
static bool isTested(const Operation &Made, const Term *Size) {
  auto ComparesSize = [&](const Term *Part) {
    return Part->Kind == Op::Less &&
           ((Part->A->bare() == Size->bare() && !Part->B->IsConstant) ||
            (Part->B->bare() == Size->bare() && !Part->A->IsConstant));
  };
  return anyPart(Made.Condition, ComparesSize) || Size->dependsOn(OnGpu);
}

static void judge(Pass &P, Reporter &Out, const HostCode &Host,
                  const Operation &Made) {
  TermPool &Terms = Host.Code->Terms;
  const Launch &Given = *Made.Launched;
  auto CanExceed = [&](const Term *Size, int64_t Most) {
    return Size->dependsOn(OnInput) && !isTested(Made, Size) &&
           Host.find(Made, Terms.less(Terms.constant(Most), Size));
  };
  auto Report = [&](StringRef Subject, int Axis, StringRef Fault) {
    noteExtent(P,
               Out.report(Host.siteOf(Made), Subject,
                          "the grid's " + Twine(char('x' + Axis)) + Fault +
                              ", and the launch is then refused"),
               Made, Extent::Grid);
  };
  for (int Axis = 0; Axis < 3 && !followsTestOfElements(Host, Made); ++Axis)
    if (canBeEmpty(Host, Made, Given.Grid[Axis])) {
      Report("empty", Axis, " is 0 for an empty input");
      break;
    }
  for (int Axis = 1; Axis < 3; ++Axis)
    if (CanExceed(Given.Grid[Axis], MaxGrid[Axis])) {
      Report("tall", Axis, " passes 65535 for a large input");
      break;
    }
  if (!optsIn(Host, Made) && CanExceed(Given.SharedBytes, CommonSharedBytes))
    Out.report(Host.siteOf(Made), "shared",
               "dynamic shared memory grows with an input, and with no opt-in "
               "the launch is refused above " +
                   Twine(CommonSharedBytes) + " bytes");
}

static void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  Host.forEach(Operation::Launches, [&](auto &, const Operation &Made) {
    judge(P, Out, Host, Made);
  });
}

extern const Check LaunchSizeCheck{.Name = "cuda-pedantic-launch-size",
                                   .Level = Severity::Warning,
                                   .RunsOn = Side::Host,
                                   .Words = LaunchWords,
                                   .Run = run};

} // namespace cudalint
