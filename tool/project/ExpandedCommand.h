// A command with its response files, lists and nested options spelt out: one
// flag for each macro and path, in the order in which the preprocessor gets
// them.
#pragma once

#include "tool/source/FileSystem.h"
#include "toolkit/NvccFlags.h"

namespace cudalint {

/// Its functions throw a Refusal.
class ExpandedCommand {
public:
  using FlagVector = std::vector<NvccFlag>;

  explicit ExpandedCommand(const FileSystem &Files) : Files(Files) {}

  /// \p Flags with those of each response file in its place.
  FlagVector open(const FlagVector &Flags, llvm::StringRef Directory);

  /// Makes paths absolute. Only nvcc itself \p SplitsLists at commas.
  void add(const FlagVector &Flags, llvm::StringRef Directory,
           bool SplitsLists);

  /// What -Xcompiler passes, the command's own flags, and what -Wp passes.
  FlagVector Host, Own, Late;
  std::vector<std::string> ResponseFiles;

private:
  FlagVector nested(llvm::ArrayRef<std::string> Words,
                    llvm::StringRef Directory);
  std::string locate(const NvccFlag &Flag, const std::string &Item,
                     llvm::StringRef Directory) const;
  std::string textOf(llvm::StringRef Name, llvm::StringRef Directory);

  const FileSystem &Files;
};

} // namespace cudalint
