// Finds a project's top and its files, and tells what each is: its language,
// and whether it is the project's own.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace cudalint {

class FileSystem;

enum class FileKind {
  CudaSource,
  CxxSource,
  CSource,
  Header,
  Ptx,
  Python,
  Other
};

/// By the file's name alone.
FileKind kindOf(llvm::StringRef Path);

/// Whether a Python file or a notebook has a word without which it has no
/// kernel. One that cannot be read may have.
bool mayHaveKernels(llvm::StringRef Path, const FileSystem &Files);

/// A .cu or a .cuh file.
bool isCudaByName(llvm::StringRef Path);

/// Whether \p Path lies, below \p Root, in a git submodule or a folder for
/// other people's code.
bool isVendored(llvm::StringRef Path, llvm::StringRef Root);

/// The same as seen from the file \p User, which may be a part of that code.
bool isVendoredFor(llvm::StringRef User, llvm::StringRef Path,
                   llvm::StringRef Root);

/// Whether a folder holds a build's output, and is not built in place.
bool isBuildFolder(llvm::StringRef Folder);

using PathFilter = llvm::function_ref<bool(llvm::StringRef Path)>;

/// The \p Wanted files below \p Folder, sorted. Hidden entries, Python
/// environments, links to folders and the folders that \p Skip names are left
/// out. A folder that cannot be listed stands for itself, and so fails as an
/// unreadable file does.
std::vector<std::string> listFiles(llvm::StringRef Folder, PathFilter Wanted,
                                   PathFilter Skip);

inline std::vector<std::string> listSources(llvm::StringRef Folder,
                                            PathFilter Skip) {
  return listFiles(
      Folder,
      [](llvm::StringRef Path) { return kindOf(Path) < FileKind::Python; },
      Skip);
}

/// The top of the project that holds \p Path: its repository, or else the
/// folder that looks most like one.
std::string projectRoot(llvm::StringRef Path);

} // namespace cudalint
