// The table of kernels against architectures.
#pragma once

#include "analysis/device/Support.h"

#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// \p Format is text, markdown or json. A kernel that several files hold is as
/// well supported as in the worst of them.
void writeMatrix(llvm::StringRef Format,
                 const std::vector<KernelSupport> &Kernels,
                 llvm::raw_ostream &Out);

} // namespace cudalint
