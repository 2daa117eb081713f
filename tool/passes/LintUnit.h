// Lints one file: runs its passes, compares them, and keeps the findings to the
// targets that the project means.
#pragma once

#include "tool/passes/Dialect.h"
#include "tool/passes/UnitResult.h"
#include "tool/project/Paths.h"

namespace cudalint {

struct LintOptions {
  /// Parse every pass and every body.
  bool Exhaustive = false;
  /// Fill in UnitResult::Kernels.
  bool WithSupport = false;
  Overlay Edited;
};

UnitResult lintUnit(const Platform &Machine, const Unit &File,
                    const LintOptions &Options);

} // namespace cudalint
