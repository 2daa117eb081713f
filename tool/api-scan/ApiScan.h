// Lists what a toolkit's headers offer, as the ApiTable is made from it.
#pragma once

#include "tool/passes/Platform.h"

namespace cudalint {

/// One line for each fact about what the file at \p Path includes, for the host
/// or for any of a few GPUs:
///
///   name KEY         a declaration or a macro
///   class KEY        all members of this class are listed
///   call KEY SHAPE   an overload
///   value MACRO N    a version
llvm::Expected<std::set<std::string>> scanApi(const Platform &Machine,
                                              const std::string &Path);

} // namespace cudalint
