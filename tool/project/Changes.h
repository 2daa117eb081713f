// Which files a change in git can affect.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

/// Those of \p Files that have changed since \p Revision, or that may include a
/// file which has. All of them, if a configuration or a database has changed.
llvm::Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files);

} // namespace cudalint
