// The one way in which code without LLVM gives up. Each program's main prints
// the cause and exits with 2.
#pragma once

#include <stdexcept>

namespace cudalint {

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace cudalint
