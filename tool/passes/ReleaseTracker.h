// Watches the conditionals in the user's files, skipped ones too, and works out
// which releases of the toolkit would compile each line.
#pragma once

#include "analysis/Conditionals.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

struct ParseRequest;

void installReleaseTracker(clang::Preprocessor &PP, const ParseRequest &Request,
                           ReleaseLog &Log);

/// Whether \p Name is a version macro that the project has left to its owner.
bool isOwnVersionMacro(clang::Preprocessor &PP, llvm::StringRef Name);

} // namespace cudalint
