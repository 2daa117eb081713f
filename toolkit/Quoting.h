// How text becomes words and items on its way through a shell and nvcc. nvcc
// documents little of it, so test/support/check_commands.py compares with nvcc.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudalint {

/// The words of a line, as a POSIX shell finds them. Nothing is expanded.
std::vector<std::string> splitCommandLine(std::string_view Line);

/// The words of a file that nvcc's --options-file names.
std::vector<std::string> splitOptionsFile(std::string_view Text);

/// The words of NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS. They keep their
/// quotes.
std::vector<std::string> splitNvccVariable(std::string_view Text);

/// The paths in a value of nvcc's -I and its kin, where quotes hide commas.
std::vector<std::string> splitPathList(std::string_view List);

/// The macros that the preprocessor gets for a value of nvcc's -D or -U.
std::vector<std::string> splitMacroList(std::string_view List);

/// The words that the host compiler gets for a value of nvcc's -Xcompiler.
std::vector<std::string> splitHostOptions(std::string_view List);

/// The value of nvcc's -D from which the preprocessor gets \p Macro.
std::string escapeMacro(std::string_view Macro);

} // namespace cudalint
