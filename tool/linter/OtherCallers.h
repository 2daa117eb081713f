// A launch with no test of the GPU in its own file may have one in every file
// that leads to it. Such findings are rare, so callers are parsed on demand.
#pragma once

#include "tool/linter/Schedule.h"

namespace cudalint {

/// Drops the findings whose UnlessCallersTest holds.
void dropTestedElsewhere(std::map<std::string, UnitResult> &Results,
                         Project &Sources, Schedule::BatchRunner RunBatch);

} // namespace cudalint
