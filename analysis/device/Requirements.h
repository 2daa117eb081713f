// What the emitted code of a pass asks of its target.
#pragma once

#include "analysis/Site.h"
#include "toolkit/Ptxas.h"

namespace cudalint {

class Pass;

/// Something that a target may lack.
struct Requirement {
  enum Kind { Instruction, Attribute, LaunchBounds, SharedMemory, Withdrawn };
  Kind What;
  Site At;
  /// The function, keyword or kernel that asks for it, and how a message words
  /// that. Both are empty for the user's own PTX.
  std::string Name, Description;
  /// Empty for Withdrawn: the toolkit's header has already turned this pass
  /// down.
  PtxProbe Probe;
};

struct Requirements : std::vector<Requirement> {
  explicit Requirements(Pass &P);
};

} // namespace cudalint
