// Finds the parser's errors that are nvcc's too, among those that no absent
// declaration explains: the ones that some passes have and others do not, and
// the ones that the flags cause.
#pragma once

#include "analysis/PassSummary.h"

#include <functional>

namespace cudalint {

/// What nvcc's front end makes of one pass.
struct NvccVerdict {
  /// False too if it could not be asked.
  bool Builds = false;
  std::string Errors;

  /// Whether an error, or an instantiation that leads to one, is on that line.
  bool names(const LineId &Line) const;
};

struct BuildErrorSearch {
  /// Whether the command is known, and whether the unit is a header.
  bool HasKnownFlags = false, IsHeader = false;
  /// The macros among the flags that take away the half types' operators.
  std::vector<std::string> Switches;

  /// Passes for those of the targets that are not being checked.
  std::function<std::vector<PassSummary>(TargetMask)> ParseOthers;
  /// The same pass with none of the Switches.
  std::function<std::optional<PassSummary>(const PassSummary &)>
      ParseUnswitched;
  std::function<NvccVerdict(PassTarget)> AskNvcc;
};

/// Moves such errors from Lost to BuildErrors. It also drops those of a host
/// pass that repeat the device's, or that no build would meet.
void findBuildErrors(std::vector<PassSummary> &Passes,
                     const BuildErrorSearch &Search);

} // namespace cudalint
