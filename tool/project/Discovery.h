// Which files there are.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace cudalint {

enum class FileKind { CudaSource, CxxSource, CSource, Header, Other };

/// By the file's name alone.
FileKind kindOf(llvm::StringRef Path);

/// Whether \p Path lies, below \p Root, in a folder for other people's code.
bool isVendored(llvm::StringRef Path, llvm::StringRef Root);

/// Whether a folder holds a build's output.
bool isBuildFolder(llvm::StringRef Folder);

/// The sources and headers below \p Folder, sorted. Hidden folders, Python
/// environments, links to folders and those that \p Skip names are left out.
std::vector<std::string>
listSources(llvm::StringRef Folder,
            llvm::function_ref<bool(llvm::StringRef Folder)> Skip);

/// The top of the project that holds \p Path: its repository, or else the
/// folder that looks most like one.
std::string projectRoot(llvm::StringRef Path);

} // namespace cudalint
