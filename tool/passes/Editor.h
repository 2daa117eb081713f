// What a front end needs of the passes to show findings while the user types.
#pragma once

#include "tool/passes/UnitResult.h"

namespace cudalint {

class Editor {
public:
  virtual ~Editor() = default;

  /// The parse has read \p Read bytes of Path. When this returns, it goes on in
  /// the buffer that Path then has, which must start with the same bytes and
  /// have at most \p Room.
  virtual void pause(size_t Read, size_t Room) = 0;

  /// The passes so far stand for \p Done, and have found \p Findings.
  virtual void passed(std::vector<Finding> Findings, TargetSet Done) = 0;

  /// The buffer that is edited, and the offset past which to pause in it, once.
  std::string Path;
  std::optional<size_t> PausesAfter;
};

} // namespace cudalint
