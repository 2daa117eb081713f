// A plugin is not handed the command line, so the flags of the file that
// clang-tidy parses are read back from their effects.
#pragma once

#include "tool/project/CompileFlags.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

llvm::Expected<CompileFlags> flagsOf(clang::Preprocessor &PP);

} // namespace cudalint
