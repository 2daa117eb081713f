// Lints one file: runs its passes, compares them, and keeps the findings to the
// targets that the project means.
#pragma once

#include "tool/passes/LintOptions.h"
#include "tool/passes/UnitResult.h"
#include "tool/passes/cache/Cache.h"
#include "tool/source/Origin.h"

namespace cudalint {

/// What the files of a run have in common.
struct LintContext {
  const Platform &Machine;
  const LintOptions &Options;
  const FileSystem &Files;
  Cache &Shared;

  /// For a reason: "src/gemm.cu:12".
  std::string describe(const Location &Where) const {
    return describePlace(originOf(Where, Files));
  }
};

/// \p Read gains all that the result depends on.
UnitResult lintUnit(const LintContext &Run, const Unit &File, Inputs &Read);

} // namespace cudalint
