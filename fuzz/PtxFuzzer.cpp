#include "fuzz/Fuzz.h"
#include "runtime-check/kernel/Guess.h"
#include "runtime-check/plan/Plan.h"
#include "runtime-check/spec/Spec.h"

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  std::vector<Kernel> Kernels = Compiled{{{{75}, {Input}}}}.kernels();
  for (const Kernel &Found : Kernels)
    for (const Launch &Guess : guessLaunches(Found))
      for (const Buffer &Data : Guess.Buffers)
        require(!Data.Symbol.empty() ||
                    Guess.Parameters.at(Data.Parameter).size() == 8,
                "a buffer's address fits its parameter");
  draftSpec(Kernels);
}

} // namespace cudalint::runtime
