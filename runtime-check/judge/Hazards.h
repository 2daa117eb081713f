// What compute-sanitizer's log says, and whether that is what a finding says.
#pragma once

#include "runtime-check/findings/Findings.h"

namespace cudalint::runtime {

struct Hazard {
  /// "a race between a write at k.cu:8 and a read at k.cu:12".
  std::string Summary;
  /// The log's own lines.
  std::string Log;
  /// Two for a race. The paths are file names. Empty if it names no line.
  std::vector<SourceLine> Lines;

  /// For an access to global memory, the allocation that is nearest to it.
  struct Allocation {
    size_t Bytes = 0, Distance = 0;
    bool StartsAfterAccess = false;
  };
  std::optional<Allocation> Nearest;
};

/// The races, barrier errors and accesses out of bounds in \p Log.
std::vector<Hazard> readHazards(std::string_view Log);

/// Whether the tool ran to its end and found nothing.
bool isAllClear(std::string_view Log);

/// \p Lines, and those that \p Ptx inlines into them, by file name. The tools
/// name the innermost line, which for CUB or a shuffle lies in a library.
std::set<SourceLine> withInlined(std::string_view Ptx,
                                 const std::vector<SourceLine> &Lines);

} // namespace cudalint::runtime
