// Lints one file: in each of its builds, and with the guesses about its flags
// that parse best.
#pragma once

#include "tool/passes/Editor.h"
#include "tool/passes/cache/Cache.h"
#include "tool/source/Origin.h"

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
  /// Fill in UnitResult::Kernels and Branches.
  bool WithSupport = false;
  ParseLimits Limits;
};

/// What the files of a run have in common.
struct LintContext {
  const Platform &Machine;
  const LintOptions &Options;
  const FileSystem &Files;
  Cache &Shared;
  /// It follows the first attempt at the first unit, and is then cleared.
  mutable Editor *Client = nullptr;

  /// For a reason: "src/gemm.cu:12".
  std::string describe(const Location &Where) const {
    return describePlace(originOf(Where, Files));
  }
};

/// \p Read gains all that the result depends on.
UnitResult lintUnit(const LintContext &Run, const Unit &File, Inputs &Read);

} // namespace cudalint
