#include "checks/kernel/Explain.h"

#include "llvm/Support/FormatVariadic.h"

namespace cudalint {
using namespace kernel;

static std::string describe(const Study &Done, const Shown<Divergence> &Fault) {
  std::string Present = threadName(Done, Fault.Values, Fault.Present),
              Absent = threadName(Done, Fault.Values, Fault.Absent),
              Members = llvm::formatv("the mask {0:x8}", Fault.Operand);
  switch (Fault.Form) {
  case Divergence::Skipped:
    return Present + " waits at this barrier, while " + Absent +
           " goes on without it";
  case Divergence::MaskNamesAbsent:
    return Present + " waits here for " + Absent + ", which " + Members +
           " names and which does not make this call";
  case Divergence::MaskOmitsCaller:
    return Present + " makes this call, but " + Members + " leaves it out";
  case Divergence::BadWidth:
    break;
  }
  return "this shuffle's width is " + std::to_string(Fault.Operand) +
         ", and must be a power of two up to 32";
}

static void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>())
    for (const Shown<Divergence> &Parted : Done.Divergences) {
      Finding &Fault = reportAt(Done, Out, Parted.At,
                                Parted.Form == Divergence::Skipped ? "barrier"
                                : Parted.Form == Divergence::BadWidth ? "width"
                                                                      : "mask",
                                describe(Done, Parted));
      if (Parted.Other.Node)
        noteAt(Done, Fault, Parted.Other,
               threadName(Done, Parted.Values, Parted.Absent) +
                   " waits here instead");
      showLaunch(Done, Fault, Parted.Values, Witness::Barrier);
    }
}

extern const Check DivergentBarrierCheck{.Name =
                                             "cuda-kernel-divergent-barrier",
                                         .RunsOn = Side::Device,
                                         .StudiesKernels = true,
                                         .Run = run};

} // namespace cudalint
