// From the command line to a plan: chooses the compiler and the targets, and
// compiles the current version and the earlier one.
#pragma once

#include "runtime-check/cli/Options.h"
#include "runtime-check/plan/Plan.h"

namespace cudalint::runtime {

/// A plan with no spec yet.
Plan preparePlan(const VerifyOptions &Given);

} // namespace cudalint::runtime
