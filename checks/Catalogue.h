// The one list of checks. The command, the plugin and the help all read it.
#pragma once

#include "checks/Finding.h"

#include <span>
#include <string_view>
#include <variant>

namespace cudalint {

class Pass;
struct Comparison;

/// The passes of a file on which a check runs.
enum class Side { Host, Device, Both };

struct Check {
  std::string_view Name;
  Severity Level;
  Side RunsOn;
  /// On each of those passes, or once on the facts that they all leave.
  std::variant<void (*)(Pass &), void (*)(Comparison &)> Run;
  /// Markdown: a title, a one-line summary, and the sections.
  std::string_view Page;
  /// Whether it is silent about targets that the project does not claim.
  bool NarrowsToStated = false;

  std::string_view summary() const;
};

std::span<const Check> allChecks();

std::set<std::string> allCheckNames();

const Check *findCheck(std::string_view Name);

} // namespace cudalint
