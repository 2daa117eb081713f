// Decides which files to parse for those that were asked for. Sources come
// first. A header that none of them includes is checked through the project's
// other sources that do, or else alone.
#pragma once

#include "tool/cli/Workers.h"
#include "tool/passes/LintUnit.h"
#include "tool/report/Report.h"

namespace cudalint {

struct RunSettings {
  LintOptions Lint;
  WorkerLimits Limits;
  bool Verbose = false;
};

/// The findings are as the passes gave them: not merged, and not suppressed.
Report lintFiles(const Platform &Machine, Project &Sources,
                 const std::vector<std::string> &Files,
                 const RunSettings &Settings);

} // namespace cudalint
