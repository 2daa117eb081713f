// The directives with which every PTX module begins: `.version`, then
// `.target`.
#pragma once

#include "toolkit/Arch.h"
#include "toolkit/Version.h"

namespace cudalint {

struct PtxHeader {
  std::optional<Version> Isa;
  std::optional<Arch> Target;
  /// Where each directive begins, in bytes from the start of the text.
  size_t IsaOffset = 0, TargetOffset = 0;
};

/// Reads the directives after any byte order mark, blanks and comments. Text
/// that is not PTX has neither, and a piece of a module may have only one.
PtxHeader parsePtxHeader(std::string_view Text);

} // namespace cudalint
