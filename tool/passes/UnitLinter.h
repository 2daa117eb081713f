// Runs the passes and the checks of a file under one set of flags.
#pragma once

#include "tool/passes/LintUnit.h"

namespace cudalint {

/// Leaves \p File with the libraries' templates, if it turns out to need them.
UnitResult lintWhole(const LintContext &Run, Unit &File, Inputs &Read);

/// Fills in UnitResult::Calls, from the host's pass.
UnitResult findCalls(const LintContext &Run, const Unit &File, Inputs &Read);

/// PTX has no passes: checks see its text.
UnitResult lintPtx(const LintContext &Run, const Unit &File, std::string Bytes);

} // namespace cudalint
