// From the command line to a plan: chooses the compiler and the targets, and
// compiles the current version and the earlier one.
#pragma once

#include "runtime-check/cli/Options.h"
#include "runtime-check/plan/Plan.h"

namespace cudalint::runtime {

/// The report that --findings names, with the findings of one source. If
/// \p Given has no source, it gets that one. Empty if a source is to be linted.
PlannedFindings loadFindings(VerifyOptions &Given);

/// A plan with no spec yet.
Plan preparePlan(const VerifyOptions &Given, PlannedFindings Findings);

} // namespace cudalint::runtime
