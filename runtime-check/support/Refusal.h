// The one way in which the verifier and the doctor give up: main prints the
// cause and exits with 2.
#pragma once

#include <stdexcept>

namespace cudalint::runtime {

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace cudalint::runtime
