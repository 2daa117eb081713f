// The host compiler's flags are mostly GCC's, and Clang is the parser.
#pragma once

#include "tool/passes/Platform.h"

namespace cudalint {

/// Those of \p Flags that Clang has for this machine's processor. Those of a
/// cross build, and those of GCC alone, are left out.
std::vector<std::string> usableHostFlags(const Platform &Machine,
                                         llvm::ArrayRef<std::string> Flags);

} // namespace cudalint
