// Unified diffs, as `patch -p1` and `git apply` read them.
#pragma once

#include "llvm/Support/raw_ostream.h"

namespace cudalint {

void writeDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
               llvm::raw_ostream &Out);

} // namespace cudalint
