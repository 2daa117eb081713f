// The source that reaches nvrtcCreateProgram, with the options under which it
// is compiled.
#pragma once

#include "analysis/Embedded.h"
#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

std::unique_ptr<JitTracker> trackPrograms();

/// Those that have some known device code, each once.
std::vector<EmbeddedSource> programsOf(Pass &P);

} // namespace cudalint::jit
