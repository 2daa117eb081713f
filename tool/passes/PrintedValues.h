// Code often prints __CUDA_ARCH__ in a message. Its value differs on every
// target, but no finding can depend on it, so it is no reason for more passes.
#pragma once

#include "analysis/Pass.h"

#include "llvm/ADT/DenseSet.h"

namespace cudalint {

class PrintedValues {
public:
  explicit PrintedValues(Pass &P);

  /// Whether the number that the macro at \p Name expands to only ever goes to
  /// the variable arguments of a function such as printf.
  bool contains(clang::SourceLocation Name) const {
    return Printed.contains(Name) && !Used.contains(Name);
  }

private:
  llvm::DenseSet<clang::SourceLocation> Printed, Used;
};

} // namespace cudalint
