// clang-tidy's NOLINT, NOLINTNEXTLINE and NOLINTBEGIN/NOLINTEND. Its own
// handler needs a live parse, and findings are merged after theirs have ended.
#pragma once

#include "tool/report/Report.h"

namespace cudalint {

constexpr const char *UnusedNolintName = "cuda-unused-nolint";

/// Drops the findings that a comment suppresses. In the files of \p ChecksRun,
/// it also reports each unused comment that names our checks, if all of those
/// ran.
void applyNolint(Report &Outcome,
                 const std::map<std::string, std::set<std::string>> &ChecksRun);

} // namespace cudalint
