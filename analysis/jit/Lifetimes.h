// A link that was created with output options writes to the values array and to
// the log buffers in every later call, so they must last as long as it does.
#pragma once

#include "analysis/jit/Options.h"

namespace cudalint::jit {

/// A fact of a JitCall: memory of its options is gone when the driver uses it.
struct Expiry {
  /// The option whose buffer it is. Null for the values array.
  const OptionInfo *Option = nullptr;
  /// Invalid if all of it lasts.
  clang::SourceLocation DiesAt;
  /// The call that writes to it afterwards, unless the link just lives on.
  const JitCall *User = nullptr;
};

std::unique_ptr<JitTracker> trackLifetimes();

} // namespace cudalint::jit
