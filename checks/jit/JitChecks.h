// The checks on host code that compiles kernels at run time. Each is a question
// to analysis/jit/JitModel.h.
#pragma once

namespace cudalint {

class Pass;

void checkArchUnchecked(Pass &P);
void checkErrorLog(Pass &P);
void checkOptionArrays(Pass &P);
void checkOptionValue(Pass &P);
void checkToolkitMismatch(Pass &P);
void checkUnterminatedPtx(Pass &P);

} // namespace cudalint
