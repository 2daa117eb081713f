// How files are linted, whichever they are.
#pragma once

#include <cstdint>

namespace cudalint {

/// Where Clang's preprocessor, like GCC's, stops by itself.
constexpr unsigned DeepestInclude = 199;

/// A file fails past any of these.
struct ParseLimits {
  /// Of each source and header.
  uint64_t FileBytes = 64 << 20;
  unsigned IncludeDepth = 150;
  unsigned TemplateDepth = 1024;
};

struct LintOptions {
  /// Parse every pass and every body, with no preamble.
  bool Exhaustive = false;
  /// Fill in UnitResult::Kernels.
  bool WithSupport = false;
  ParseLimits Limits;
};

} // namespace cudalint
