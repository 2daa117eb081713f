// When a statement throws, or calls a function that never returns.
#pragma once

#include "checks/fix/Statement.h"

namespace cudalint {

struct Use;

/// The condition in the user's own words: "true" if it always fails. Empty if,
/// in some build, it does anything but test that and fail.
std::string failureCondition(Pass &P, const StatementSite &Site,
                             const Use &Failure);

} // namespace cudalint
