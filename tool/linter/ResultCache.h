// A unit's whole result, stored with all that its parses read.
#pragma once

#include "tool/passes/LintUnit.h"

namespace cudalint {

/// The stored result, if none of its inputs has changed.
std::optional<UnitResult> findResult(const LintContext &Run, const Unit &File);

/// As lintUnit, and stores the result unless the file failed.
UnitResult lintAndKeep(const LintContext &Run, const Unit &File);

} // namespace cudalint
