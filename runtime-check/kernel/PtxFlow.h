// What a function's control flow proves, whatever its arguments are.
#pragma once

#include "runtime-check/kernel/PtxSyntax.h"

namespace cudalint::runtime::ptx {

struct Flow {
  bool CanReturn = false;
  /// Through `trap` or a failed assertion.
  bool CanTrap = false;
  /// Some path leads into a loop that has no way out.
  bool HasEndlessLoop = false;
};

Flow analyseFlow(const Declaration &Function);

} // namespace cudalint::runtime::ptx
