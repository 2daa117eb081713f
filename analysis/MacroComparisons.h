// Where the user's C++ compares a macro with a number, as an #if would.
#pragma once

#include "analysis/Pass.h"

namespace cudalint {

struct MacroComparison {
  Threshold Limit;
  /// Of the operator.
  clang::SourceLocation Loc;
};

/// Only for macros that the user does not define. Each is listed once, however
/// often its template is instantiated.
struct MacroComparisons : std::vector<MacroComparison> {
  explicit MacroComparisons(const Pass &P);
};

} // namespace cudalint
