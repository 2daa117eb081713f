// clang-tidy's NOLINT, NOLINTNEXTLINE and NOLINTBEGIN/NOLINTEND. Its own
// handler needs a live parse, and findings are merged after theirs have ended.
#pragma once

#include "tool/report/Report.h"

#include <span>

namespace cudalint {

struct Check;

/// The names, levels and pages under which faulty comments are reported.
std::span<const Check> commentChecks();

/// Drops the findings that a comment suppresses, and reports the unmatched ends
/// of blocks in the files that have findings. In the files of \p ChecksRun,
/// it also reports each unused comment that names our checks, if all of those
/// ran.
void applyNolint(Report &Outcome,
                 const std::map<std::string, std::set<std::string>> &ChecksRun);

} // namespace cudalint
