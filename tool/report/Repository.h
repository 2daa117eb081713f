// GitHub and GitLab know a file by its path from the repository's root,
// wherever the job ran.
#pragma once

#include "tool/report/Report.h"

namespace cudalint {

struct Repository {
  /// The working directory's repository, or else the linted files'. Outside
  /// git it is the working directory.
  explicit Repository(const Report &Outcome);

  /// \p Path from Root. It stays absolute if it lies elsewhere.
  std::string pathOf(llvm::StringRef Path) const;

  std::string Root;
};

/// The top of the working tree that holds \p Folder, or "". A submodule is a
/// part of the tree around it.
std::string workingTreeOf(llvm::StringRef Folder);

} // namespace cudalint
