// What a command of nvcc, or of a host compiler, means for the linter's parse.
// Nothing that a command names is ever run or loaded.
#pragma once

#include "tool/project/CompileFlags.h"
#include "tool/source/FileSystem.h"
#include "toolkit/Quoting.h"
#include "toolkit/Toolkit.h"

namespace cudalint {

/// A macro whose value holds nvcc's flags, in a command for Clang.
constexpr llvm::StringLiteral NvccFlagsMacro = "__CUDALINT_NVCC_FLAGS__";

struct FlagList {
  std::vector<std::string> Words;
  /// Where its relative paths start.
  std::string Directory;
};

/// Adds nvcc's flags to \p Flags as if they ended its command, and ignores
/// those that do not matter. With \p WithVariables, NVCC_PREPEND_FLAGS and
/// NVCC_APPEND_FLAGS count too.
llvm::Error addNvccFlags(llvm::ArrayRef<FlagList> Lists, bool WithVariables,
                         CompileFlags &Flags, const Toolkit &Kit,
                         const FileSystem &Files = {});

/// Reads a whole command, the compiler's name included. For nvcc, its variables
/// count too.
llvm::Expected<CompileFlags> parseCommand(llvm::ArrayRef<std::string> Words,
                                          llvm::StringRef Directory,
                                          const Toolkit &Kit,
                                          const FileSystem &Files = {});

/// The words that set the switches of \p Flags, such as -G.
std::vector<std::string> nvccSwitchesOf(const CompileFlags &Flags);

} // namespace cudalint
