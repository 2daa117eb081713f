// What a command of nvcc, or of a host compiler, means for the linter's parse.
// Nothing that a command names is ever run or loaded.
#pragma once

#include "tool/project/CompileFlags.h"
#include "tool/source/FileSystem.h"

namespace cudalint {

/// A macro whose value holds nvcc's flags, in a command for Clang.
constexpr llvm::StringLiteral NvccFlagsMacro = "__CUDALINT_NVCC_FLAGS__";

/// Splits a line into words, as a POSIX shell would.
std::vector<std::string> splitCommandLine(llvm::StringRef Line);

/// Adds nvcc's \p Arguments to \p Flags, and ignores those that do not matter.
/// Relative paths start from \p Directory, and lead into \p Files.
llvm::Error addNvccFlags(llvm::ArrayRef<std::string> Arguments,
                         llvm::StringRef Directory, CompileFlags &Flags,
                         const FileSystem &Files = {});

/// Reads a whole command, the compiler's name included.
llvm::Expected<CompileFlags> parseCommand(llvm::ArrayRef<std::string> Command,
                                          llvm::StringRef Directory,
                                          const FileSystem &Files = {});

/// The words that set the switches of \p Flags, such as -G.
std::vector<std::string> nvccSwitchesOf(const CompileFlags &Flags);

} // namespace cudalint
