#include "analysis/device/DeviceCode.h"
#include "checks/launch/Arguments.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

static void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  for (const HostTrace &Run : Host.Traces) {
    auto First = llvm::find_if(Run.Operations, [&](const Operation &Made) {
      return Made.What == Operation::SelectsDevice ||
             (Made.Launched && Run.operatorAround(Made.At));
    });
    if (!Run.IsOutermost || Run.HasGaps || First == Run.Operations.end() ||
        !First->Launched)
      continue;
    const FunctionDecl &Operator = *Run.operatorAround(First->At);
    Finding &Fault = Out.report(
        Host.siteOf(*First, &Operator), "guard",
        quotedName(Operator) + " launches on the current device, which need "
                               "not be the one that has its tensors");
    Fault.Notes.push_back(
        P.note(Operator.getLocation(),
               "begin it with a c10::cuda::CUDAGuard for a tensor's device",
               NoteKind::Advice));
  }
}

extern const Check DeviceGuardCheck{.Name = "cuda-pedantic-device-guard",
                                    .Level = Severity::Warning,
                                    .RunsOn = Side::Host,
                                    .Words = LaunchWords,
                                    .Run = run};

} // namespace cudalint
