// The checks of Checks.def. The command, the plugin and the help all read it.
#pragma once

#include "checks/Check.h"

#include <span>

namespace cudalint {

std::span<const Check> allChecks();

const std::set<std::string> &allCheckNames();

/// Those that are not pedantic.
std::set<std::string> defaultCheckNames();

/// Whether a check's name, or a glob, is of the group that also fires on
/// working code. Only such a glob selects such a check.
inline bool isPedantic(std::string_view Name) {
  return Name.starts_with("cuda-pedantic-");
}

/// Null if there is none of that name.
const Check *findCheck(std::string_view Name);

} // namespace cudalint
