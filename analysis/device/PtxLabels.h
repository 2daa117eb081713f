// Named labels of inline PTX that may come twice into one function's PTX, once
// calls are inlined and loops unrolled.
#pragma once

#include "analysis/device/DeviceCode.h"

namespace cudalint {

struct RepeatedLabel {
  std::string Name;
  const clang::GCCAsmStmt *Asm;
  const DeviceFunction *In;
  /// The loop, the second call or the second statement that repeats it.
  clang::SourceLocation Cause;
  /// Whether that is a loop with no #pragma, of which the optimiser decides.
  bool IsUpToOptimizer = false;
  /// Whether braces around the statement hide nothing that others use.
  bool StandsAlone = false;
};

std::vector<RepeatedLabel> findRepeatedLabels(Pass &P);

} // namespace cudalint
