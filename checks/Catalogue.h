// The checks of Checks.def. The command, the plugin and the help all read it.
#pragma once

#include "checks/Check.h"

#include <span>

namespace cudalint {

std::span<const Check> allChecks();

std::set<std::string> allCheckNames();

/// Null if there is none of that name.
const Check *findCheck(std::string_view Name);

} // namespace cudalint
