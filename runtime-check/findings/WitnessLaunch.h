// From a witness to the launch that the worker runs.
#pragma once

#include "runtime-check/findings/Findings.h"
#include "runtime-check/kernel/Launch.h"

namespace cudalint::runtime {

/// The launch of \p Subject, which has one branch, that \p Run describes.
/// Refuses, with the cause alone, one that cannot be made or is too large.
Launch launchOf(const Witness &Run, const Kernel &Subject);

} // namespace cudalint::runtime
