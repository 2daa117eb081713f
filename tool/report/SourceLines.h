// The lines of source files, for excerpts and NOLINT comments.
#pragma once

#include "tool/project/Files.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace cudalint {

class SourceLines {
public:
  explicit SourceLines(Overlay Edited = {}) : Edited(std::move(Edited)) {}

  /// Without their endings. None for a file that cannot be read.
  llvm::ArrayRef<llvm::StringRef> lines(const std::string &Path);

  /// Counts from 1. Empty past the end.
  llvm::StringRef line(const std::string &Path, unsigned Number) {
    llvm::ArrayRef<llvm::StringRef> All = lines(Path);
    return Number - 1 < All.size() ? All[Number - 1] : "";
  }

private:
  struct File {
    std::string Text;
    std::vector<llvm::StringRef> Lines;
  };
  Overlay Edited;
  llvm::StringMap<File> Files;
};

} // namespace cudalint
