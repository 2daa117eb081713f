// A quick look at a file's text, before any parse: what it includes, and
// whether a check could find anything in it.
#pragma once

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringRef.h"

#include <set>
#include <vector>

namespace cudalint {

struct SourceScan {
  struct Include {
    std::string Name;
    bool Angled;
  };
  /// Those of every #if branch.
  std::vector<Include> Includes;
  /// The macros that it tests which switch CUDA as a whole on: USE_CUDA.
  std::set<std::string> CudaSwitches;
  /// It defines or launches kernels, so only nvcc can compile it.
  bool HasKernels = false;
  /// It has kernels, device functions or tests of the architecture.
  bool HasDeviceCode = false;
  /// The names of the checks whose words it holds.
  std::set<std::string> WordsOf;

  /// Whether one of \p Checks may find something in it as host code.
  bool concerns(const std::set<std::string> &Checks) const {
    return llvm::set_intersects(WordsOf, Checks);
  }
};

/// \p Text must be followed by a NUL, as a std::string's is.
SourceScan scanSource(llvm::StringRef Text);

} // namespace cudalint
