// The checks on device code. Each has a page beside its source.
#pragma once

namespace cudalint {

class Pass;

void checkHostOnly(Pass &P);

} // namespace cudalint
