// Applies fixes to a file's text, in that file's own style.
#pragma once

#include "checks/Finding.h"
#include "tool/source/FileSystem.h"

namespace cudalint {

/// Whether an edit of \p A overlaps or touches one of \p B.
bool conflict(const Fix &A, const Fix &B);

/// The edits of \p Change with its file's line endings, and those that add the
/// includes which the file lacks, in order.
std::vector<Edit> editsFor(const Fix &Change, const FileSystem &Files);

/// Applies fixes that do not conflict, and formats the lines that they touch if
/// the project has a .clang-format.
std::string applyFixes(llvm::ArrayRef<Fix> Fixes, llvm::StringRef Text);

} // namespace cudalint
