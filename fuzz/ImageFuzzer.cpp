#include "fuzz/Fuzz.h"
#include "runtime-check/doctor/Rules.h"

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  Diagnosis Result{{.Driver = DriverFacts{{12, 4}, {8, 4}},
                    .Gpus = {{.Capability = {90}}},
                    .IsDescribed = true}};
  judgeLoading(readImage("input", Input), {}, Result);
  require((Result.exitStatus() == 0) == (Result.Files.at(0).Loads == true),
          "the exit status follows the verdict");
  formatText(Result);
  formatJson(Result);
}

} // namespace cudalint::runtime
