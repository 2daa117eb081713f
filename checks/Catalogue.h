// The one list of checks. The command, the plugin and the help all read it.
#pragma once

#include "checks/Finding.h"

#include <span>
#include <string_view>

namespace cudalint {

class Pass;

/// The passes of a file on which a check runs.
enum class Side { Host, Device };

struct Check {
  std::string_view Name;
  Severity Level;
  Side RunsOn;
  void (*Run)(Pass &);
  /// Markdown: a title, a one-line summary, and the sections.
  std::string_view Page;

  std::string_view summary() const;
};

std::span<const Check> allChecks();

std::set<std::string> allCheckNames();

const Check *findCheck(std::string_view Name);

} // namespace cudalint
