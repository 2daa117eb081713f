#include "checks/kernel/Explain.h"

namespace cudalint {
using namespace kernel;

static void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>())
    for (std::set<Spot> Seen; const EarlyReturn &Exit : Done.EarlyReturns)
      if (Seen.insert(Exit.Return).second)
        noteAt(
            Done,
            reportAt(
                Done, Out, Exit.Return, "return",
                "some threads of a block return here, while the others go on "
                "to a barrier"),
            Exit.Barrier, "the barrier is here");
}

extern const Check EarlyReturnCheck{.Name = "cuda-pedantic-early-return",
                                    .Level = Severity::Warning,
                                    .RunsOn = Side::Device,
                                    .StudiesKernels = true,
                                    .Run = run};

} // namespace cudalint
