// Which other targets one pass stands for.
//
// Any difference in the user's files needs a pass of its own. One in a library
// does only if the user's code can notice it: it lies in a function that device
// code reaches, declares a name that such code uses, or takes part in a value
// or a type that it depends on.
#pragma once

#include "analysis/Pass.h"
#include "tool/passes/ArchTracker.h"

namespace cudalint {

struct Difference {
  TargetMask Targets;
  /// Where, and through which name: for --verbose.
  std::string Cause;
};

/// The differences that set targets of \p Candidates apart from this pass. No
/// target is named twice.
std::vector<Difference> findDifferences(Pass &P, const ArchLog &Log,
                                        const TargetSpace &Space,
                                        TargetMask Candidates);

/// The same for the libraries alone, as one set.
TargetMask differInLibraries(Pass &P, const ArchLog &Log,
                             const TargetSpace &Space);

} // namespace cudalint
