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
  using Text = Source::Text;

  /// By their paths. Each hides the file that has its path, if any.
  std::map<std::string, Text> Buffers;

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

/// The path that a buffer for \p Path must have.
std::string bufferPath(llvm::StringRef Path);

/// The lines of many files, each read once: for excerpts and NOLINT comments.
struct SourceLines {
  FileSystem Files;
  mutable std::map<std::string, FileSystem::Text> Opened;

  /// None for a file that cannot be read.
  llvm::ArrayRef<llvm::StringRef> lines(const std::string &Path) const {
    auto [Entry, IsNew] = Opened.try_emplace(Path);
    if (IsNew)
      Entry->second = expectedToOptional(Files.open(Path)).value_or(nullptr);
    return Entry->second ? Entry->second->lines()
                         : llvm::ArrayRef<llvm::StringRef>();
  }

  /// Counts from 1. Empty past the end.
  llvm::StringRef line(const std::string &Path, unsigned Number) const {
    llvm::ArrayRef<llvm::StringRef> All = lines(Path);
    return Number - 1 < All.size() ? All[Number - 1] : "";
  }
};

} // namespace cudalint
