// Lints one file on every target:
//
//   while some target is not covered:
//     parse for the newest such target     (Parser, in nvcc's Dialect)
//     find the targets it stands for       (ArchTracker, Coverage)
//     run the checks, for all of those
//
// The host is a target like the others.
#pragma once

#include "tool/passes/Dialect.h"
#include "tool/passes/UnitResult.h"
#include "tool/project/Paths.h"

namespace cudalint {

struct LintOptions {
  /// Parse every pass and every body.
  bool Exhaustive = false;
  Overlay Edited;
};

UnitResult lintUnit(const Platform &Machine, const Unit &File,
                    const LintOptions &Options);

} // namespace cudalint
