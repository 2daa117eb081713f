// `verify` and `doctor` are programs of their own, so that they can be built
// and run where there is a GPU and no LLVM.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

/// Becomes the program \p Name of this one's folder, so it returns only with an
/// error.
llvm::Error becomeSibling(const std::string &Name,
                          llvm::ArrayRef<std::string> Arguments);

} // namespace cudalint
