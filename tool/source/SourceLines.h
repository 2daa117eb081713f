// The lines of many files, each read once: for excerpts and NOLINT comments.
#pragma once

#include "tool/source/FileSystem.h"

namespace cudalint {

class SourceLines {
public:
  explicit SourceLines(FileSystem Files) : Files(std::move(Files)) {}

  /// None for a file that cannot be read.
  llvm::ArrayRef<llvm::StringRef> lines(const std::string &Path) {
    auto [Entry, IsNew] = Opened.try_emplace(Path);
    if (IsNew)
      Entry->second = expectedToOptional(Files.open(Path)).value_or(nullptr);
    return Entry->second ? Entry->second->lines()
                         : llvm::ArrayRef<llvm::StringRef>();
  }

  /// Counts from 1. Empty past the end.
  llvm::StringRef line(const std::string &Path, unsigned Number) {
    llvm::ArrayRef<llvm::StringRef> All = lines(Path);
    return Number - 1 < All.size() ? All[Number - 1] : "";
  }

  const FileSystem Files;

private:
  std::map<std::string, FileSystem::Text> Opened;
};

} // namespace cudalint
