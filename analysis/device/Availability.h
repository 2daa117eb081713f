// Tells the parser's errors that mean "this target lacks it" from those that
// are Clang's own. The first kind goes away when the same text is parsed
// against another target's library declarations, or names something that the
// user declares in a branch for other targets.
#pragma once

#include "analysis/PassSummary.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudalint {

/// Parses for the first target, with the libraries of the second. Of the
/// result, Lost, LostLines and OtherLibraries count. Empty if the parser did
/// not get through.
using Reparser =
    llvm::function_ref<std::optional<PassSummary>(PassTarget, PassTarget)>;

/// Sets RefusedBy where a static_assert fails in some passes only, and moves
/// the errors that a target's lack explains from Lost to Absences. The host's
/// stay.
void explainLostCode(std::vector<PassSummary> &Passes, const TargetSpace &Space,
                     const ArchSet &AllArchs, Reparser Reparse);

} // namespace cudalint
