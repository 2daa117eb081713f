// Tells the parser's errors that mean "this target lacks it" from those that
// are Clang's own. The first kind goes away when the same text is parsed
// against another target's library declarations, or names something that the
// user declares in a branch for other targets.
#pragma once

#include "analysis/device/Facts.h"
#include "tool/passes/LostCode.h"

namespace cudalint {

/// What is kept of a pass once its tree is gone.
struct PassRecord {
  PassTarget Target;
  TargetMask Covered = 0;
  PassFacts Facts;
  std::vector<LostCode> Lost;
  /// The targets for which the libraries that it uses read differently. Set
  /// only where code was lost.
  TargetMask OtherLibraries = 0;
  bool HeaderWasMissing = false;
  /// The code turns this pass's targets down, with #error or static_assert.
  std::optional<LostCode> Refusal;
};

/// Parses for the first target, with the libraries of the second. Of the
/// result, Lost and OtherLibraries count. Empty if the parser did not get
/// through.
using Probe = llvm::function_ref<std::optional<PassRecord>(Arch, PassTarget)>;

/// Sets Refusal where a static_assert fails in some passes only.
void findRefusals(std::vector<PassRecord> &Passes);

/// Moves the errors that it can explain from Lost to Facts.Absences.
void explainLostCode(std::vector<PassRecord> &Passes, const TargetSpace &Space,
                     const ArchSet &AllArchs, Probe Reparse);

} // namespace cudalint
