// The checks on device code. Each has a page beside its source.
#pragma once

namespace cudalint {

class Pass;
struct Comparison;

void checkHostOnly(Pass &P);
void checkArchMacro(Pass &P);
void checkArchFeature(Comparison &File);
void checkArchAbi(Comparison &File);
void checkEmptyKernel(Comparison &File);

} // namespace cudalint
