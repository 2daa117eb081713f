// What the preprocessor decided, which the syntax tree does not show.
#pragma once

#include "checks/Finding.h"

namespace cudalint {

/// How a note on an ArchBranch begins. Passes each add theirs to a finding.
constexpr const char *GuardNote = "this branch is compiled when ";

/// Lines that are compiled on some architectures only.
struct ArchBranch {
  /// The #if, #elif or #else that opens them.
  Location Directive;
  unsigned LastLine = 0;
  /// When they are compiled: "__CUDA_ARCH__ < 800".
  std::string Condition;

  bool contains(const Location &Where) const {
    return Where.Path == Directive.Path && Where.Line > Directive.Line &&
           Where.Line <= LastLine;
  }
};

} // namespace cudalint
