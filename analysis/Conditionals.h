// What the preprocessor decided, which the syntax tree does not show.
#pragma once

#include "analysis/Site.h"

#include "clang/Basic/SourceLocation.h"

namespace cudalint {

/// Lines that are compiled on some architectures only.
struct ArchBranch {
  /// The #if, #elif or #else that opens them.
  Location Directive;
  unsigned LastLine = 0;
  /// When they are compiled: "__CUDA_ARCH__ < 800".
  std::string Condition;
};

/// The condition of one #if, #elif or #ifdef, with its macros expanded.
struct ArchTest {
  struct Word {
    std::string Text;
    clang::SourceLocation Loc;
  };
  /// A number that __CUDA_ARCH__ / Divisor is compared with.
  struct Threshold {
    int64_t Value = 0, Divisor = 1;
    clang::SourceLocation Loc;
  };

  /// Its own keyword, and that of its #endif.
  clang::SourceLocation Keyword, End;
  /// The names in it that were never macros.
  std::vector<Word> Undefined;
  std::vector<Threshold> Thresholds;
  /// Whether it tells architectures apart, and not just the device from the
  /// host.
  bool Compares = false;
  /// The user's macro by which it does so, if any.
  std::string Through;
  bool HostAgreesWithNewest = true;
};

} // namespace cudalint
