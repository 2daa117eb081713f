// Why a header is not there, and what brings it.
#pragma once

#include "tool/project/Unit.h"

namespace cudalint {

/// "header 'NAME' was not found; ...". Files that lack it for one cause get the
/// same text.
std::string explainMissingHeader(llvm::StringRef Header, const Unit &File);

} // namespace cudalint
