// Which code runs once in a program's life: what only static initialisers,
// std::call_once and its kin lead to.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

bool runsOnce(Pass &P, const JitCall &Call);

} // namespace cudalint::jit
