// Says why the parser lost code, and what would mend that.
#pragma once

#include "analysis/PassSummary.h"
#include "tool/passes/LintUnit.h"

namespace cudalint {

std::string explainLoss(const LostCode &Lost, const PassSummary &Summary,
                        const LintContext &Run);

/// "; CUDA 13.0 cannot build sm_70: ..." if it can build none of \p Archs.
std::string adviseOnToolkit(const ArchSet &Archs, const Toolkit &Kit);

} // namespace cudalint
