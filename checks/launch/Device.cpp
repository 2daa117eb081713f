#include "analysis/CrossReferences.h"
#include "checks/launch/Arguments.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

/// Whether the answer can bear on a launch: the function is no mere report.
static bool mayUseAnswer(Pass &P, const HostTrace &Run,
                         const Operation &Query) {
  const FunctionDecl &Root = *Run.Root;
  return !Root.getReturnType()->isVoidType() || isa<CXXMethodDecl>(Root) ||
         P.analysis<CrossReferences>().writesGlobals(&Root) ||
         llvm::any_of(Run.Operations, [&](const Operation &Later) {
           return Later.Launched && &Later > &Query;
         });
}

static void run(Pass &P, Reporter &Out) {
  // A program knows which device it is on.
  if (llvm::any_of(P.userFunctions(), std::mem_fn(&FunctionDecl::isMain)))
    return;
  const HostCode &Host = P.analysis<HostCode>();
  const Operation *Launch = nullptr;
  bool SelectsFirst = false;
  Host.forEach(Operation::Launches, [&](auto &, const Operation &Made) {
    Launch = Launch ? Launch : &Made;
  });
  Host.forEach(Operation::SelectsDevice, [&](auto &, const Operation &Made) {
    SelectsFirst |= Made.Number.Value && Made.Number.Value->is(0);
  });
  if (!Launch || SelectsFirst)
    return;
  Host.forEach(Operation::Queries, [&](auto &Run, const Operation &Made) {
    // The driver's calls name their device in any case.
    if (!Made.Number.Value->is(0) || Made.Name.starts_with("cuDevice") ||
        !mayUseAnswer(P, Run, Made) || !Host.mayHappen(Made))
      return;
    auto Own = llvm::find_if(Run.Operations, std::mem_fn(&Operation::Launched));
    Finding &Fault = Out.report(
        Host.siteOf(Made), "device 0",
        "this asks about device 0, but the kernels run on the current device, "
        "which may be another kind");
    Fault.Notes.push_back(P.note(
        (Own == Run.Operations.end() ? *Launch : *Own).At.Node->getBeginLoc(),
        "a kernel is launched here"));
    Fault.advise("ask about the device that cudaGetDevice gives");
  });
}

extern const Check DeviceCheck{.Name = "cuda-launch-device",
                               .Level = Severity::Warning,
                               .RunsOn = Side::Host,
                               .Words = LaunchWords,
                               .Run = run};

} // namespace cudalint
