// Spells a file's flags for Clang's own tools, which cannot read nvcc's.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

/// A command that clang-tidy and clangd accept. It carries what only nvcc's
/// flags can say in the macro NvccFlagsMacro, for the plugin to read back.
std::vector<std::string> clangCommand(const Unit &File, const Toolkit &Kit);

/// The include folders, macros and forced includes, the toolkit's among them.
std::vector<std::string> searchAndMacroFlags(const CompileFlags &Flags,
                                             const Toolkit &Kit);

} // namespace cudalint
