// A set of targets, in words and as a preprocessor condition.
#pragma once

#include "toolkit/Arch.h"

namespace cudalint {

/// "sm_80 or newer", "sm_90a or sm_100f". \p Some is a part of \p All.
std::string describeTargets(const ArchSet &Some, const ArchSet &All);

/// "__CUDA_ARCH__ >= 800".
std::string guardFor(const ArchSet &Some, const ArchSet &All);

/// The oldest of \p Some, if they are exactly the targets from that one on.
std::optional<Arch> lowerBound(const ArchSet &Some, const ArchSet &All);

} // namespace cudalint
