// Lints one file: runs its passes, compares them, and keeps the findings to the
// targets that the project means.
#pragma once

#include "tool/passes/cache/Cache.h"

namespace cudalint {

/// What the files of a run have in common.
struct LintContext {
  const Platform &Machine;
  const LintOptions &Options;
  Cache &Shared;
};

/// It stores the result in the cache, but does not look for one there.
UnitResult lintUnit(const LintContext &Run, const Unit &File);

} // namespace cudalint
