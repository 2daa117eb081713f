// Code that chooses by the CUDA version may name what an older release lacks.
#pragma once

#include "analysis/Pass.h"

namespace cudalint {

/// Whether \p Loc, or the macro that it comes from, is under an `#if` on a
/// version of CUDA or of its compiler.
bool isUnderVersionTest(clang::SourceLocation Loc, const Pass &P);

struct VersionChoice {
  explicit VersionChoice(const Pass &P);

  /// Whether the file asks the driver, the runtime or NVRTC for its version, or
  /// compares a version macro, and does more with the answer than print it.
  bool IsMade;
};

} // namespace cudalint
