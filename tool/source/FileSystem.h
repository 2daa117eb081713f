// The disk, with buffers laid over it. The include graph, the parser, the cache
// and the report all read through it, so a text that was never saved is as good
// as a file. A copy is a cheap snapshot of the buffers.
#pragma once

#include "support/Files.h"
#include "support/Printable.h"
#include "tool/source/Paths.h"
#include "tool/source/Source.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <map>

namespace llvm::vfs {
class FileSystem;
}

namespace cudalint {

class FileSystem {
public:
  using Text = std::shared_ptr<const Source>;

  /// By their paths. Each hides the file that has its path, if any.
  std::map<std::string, Text> Buffers;

  void add(const Text &Buffer) { Buffers[Buffer->Path] = Buffer; }

  /// The buffer that \p Path leads to, or null.
  Text buffer(llvm::StringRef Path) const;

  /// Errors name the file and the cause.
  llvm::Expected<Text> open(llvm::StringRef Path) const;

  /// Empty for a file that cannot be read.
  std::string bytesOf(llvm::StringRef Path) const;

  /// Without a byte order mark. UTF-16 is refused by name.
  llvm::Expected<std::string> textOf(llvm::StringRef Path) const;

  /// Empty unless it is a buffer or a regular file.
  std::optional<uint64_t> sizeOf(llvm::StringRef Path) const;

  /// The same files as Clang wants them.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> virtualFiles() const;
};

/// As saveAtomically, on the disk.
llvm::Error writeAtomically(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace cudalint
