// Launches for a kernel that has no spec. Any one of them may break a rule that
// only the kernel's author knows, so there are several, and Judge fails a
// kernel only for what holds in all of them.
#pragma once

#include "runtime-check/kernel/Kernel.h"
#include "runtime-check/kernel/Launch.h"

namespace cudalint::runtime {

/// Adds the `__device__` variables to the buffers of \p Run, since a kernel may
/// leave its results in them.
void watchVariables(const Kernel &Subject, Launch &Run);

/// Why the arguments cannot be guessed, or "" if they can.
std::string whyNotGuessable(const Kernel &Subject);

/// The guesses, likeliest first. Parameters of unknown type are left as zeros.
std::vector<Launch> guessLaunches(const Kernel &Subject);

} // namespace cudalint::runtime
