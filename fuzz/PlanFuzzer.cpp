#include "fuzz/Fuzz.h"
#include "runtime-check/plan/Plan.h"

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  Plan Work = readPlan(Input, "plan");
  std::string Written = writePlan(Work);
  require(writePlan(readPlan(Written, "copy")) == Written,
          "a plan survives a round trip");
  Work.Current.kernels();
}

} // namespace cudalint::runtime
