// The parts of nvcc's dialect that flags and the prelude cannot express.
#pragma once

#include "analysis/Targets.h"

#include "clang/Lex/Preprocessor.h"

#include <set>

namespace cudalint {

struct IncludedFiles {
  /// The user's files that were read, as pathOf names them.
  std::set<std::string> UserFiles;
  /// The #include names that were not found, in order.
  std::vector<std::string> Missing;
};

/// Makes \p PP go on after a missing header, and show the user's code the
/// macros of GCC, nvcc's host compiler, in place of Clang's, and those of \p
/// Target in place of those of \p Libraries.
void installDialectHooks(clang::Preprocessor &PP, int GccVersion,
                         PassTarget Target, PassTarget Libraries,
                         IncludedFiles &Files);

} // namespace cudalint
