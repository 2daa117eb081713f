// Narrows or widens the files that the paths name.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

/// Those of \p Files that have changed since \p Revision, or that include a
/// file which has. All of them, if a configuration has changed.
llvm::Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files);

/// \p Files, and the sources in their projects that include one of them.
std::vector<std::string> withIncluders(Project &Sources,
                                       const std::vector<std::string> &Files);

} // namespace cudalint
