// Lets a parse stop within the file that is being edited, and go on in a newer
// text of it.
#pragma once

#include "tool/passes/Frontend.h"

namespace cudalint {

/// Prepares \p Run before it starts, and returns what its preprocessor must
/// call. Null unless an editor asks for a pause.
std::unique_ptr<clang::PPCallbacks> preparePause(Frontend &Run);

} // namespace cudalint
