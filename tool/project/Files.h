// Reading and replacing files, in whichever encoding people save them.
#pragma once

#include "support/Files.h"
#include "support/Printable.h"
#include "tool/project/Paths.h"

#include <map>

namespace cudalint {

/// New contents for files, by path, that are read in place of the disk's.
using Overlay = std::map<std::string, std::string, std::less<>>;

/// A file's bytes; the error names the file and the cause.
llvm::Expected<std::string> readBytes(llvm::StringRef Path,
                                      const Overlay &Edited = {});

/// Replaces or creates a file in one step. An existing one keeps its owner and
/// permissions, and is refused if it is read-only.
llvm::Error writeAtomically(llvm::StringRef Path, llvm::StringRef Bytes);

/// As readBytes, without a byte order mark. UTF-16 is refused by name.
llvm::Expected<std::string> readText(llvm::StringRef Path,
                                     const Overlay &Edited = {});

} // namespace cudalint
