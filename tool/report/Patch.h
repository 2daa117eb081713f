// Applies fixes to a file's text, in that file's own style.
#pragma once

#include "checks/Finding.h"
#include "tool/source/FileSystem.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// Whether \p Text is what the fix was made for. A fix edits one file.
bool fits(const Fix &Change, llvm::StringRef Text);

bool conflict(const Fix &A, const Fix &B);

/// The edits of \p Fixes with the line endings of \p Text, and those that add
/// the includes which it lacks, in order.
std::vector<Edit> editsFor(llvm::ArrayRef<Fix> Fixes, llvm::StringRef Text);

/// The same for one fix alone.
std::vector<Edit> editsFor(const Fix &Change, const FileSystem &Files);

/// Applies fixes that do not conflict, and formats the lines that they touch if
/// the project has a .clang-format.
std::string applyFixes(llvm::ArrayRef<Fix> Fixes, llvm::StringRef Text);

} // namespace cudalint
