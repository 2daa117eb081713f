// Finds the copies of a text that leave out the NUL after it. Any later change
// of the buffer makes a new term, which is no longer known to lack one.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

/// A fact of an invocation: whether its image is followed by a NUL.
struct Ending {
  /// Mended if it had none, and has been changed since.
  enum { Unknown, Unterminated, Mended } Kind = Unknown;
  /// What gave the image its last byte.
  clang::SourceLocation At;
};

std::unique_ptr<JitTracker> trackTermination();

} // namespace cudalint::jit
