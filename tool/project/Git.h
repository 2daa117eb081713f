// What git knows of a working tree. It is only read, and runs no hook,
// file monitor or diff driver.
#pragma once

#include "llvm/Support/Error.h"

#include <set>

namespace cudalint {

/// The files and folders below \p Folder that git ignores, as absolute paths.
/// None outside a repository, or if \p Folder is ignored as a whole: whoever
/// names it wants it.
std::set<std::string> ignoredByGit(const std::string &Folder);

/// The files that were added, changed or deleted since the branch left
/// \p Revision, whether committed or not, as absolute paths.
llvm::Expected<std::set<std::string>>
changedSince(const std::string &Revision, const std::string &Repository);

} // namespace cudalint
