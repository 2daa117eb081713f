#include "fuzz/Fuzz.h"
#include "runtime-check/spec/Spec.h"

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  Array Read = parseNpy(Input);
  require(Read.Bytes.size() % sizeOf(Read.Type) == 0, "elements are whole");
}

} // namespace cudalint::runtime
