// Finds the commands with which a project's own build files would compile a
// source, where there is no compilation database.
#pragma once

#include "tool/project/Reader.h"

namespace cudalint {

bool isBuildFile(llvm::StringRef Path);

class BuildFiles {
public:
  /// Those that name \p File. For a file that none names, one that has the
  /// macros, folders and standard of its nearest neighbour, as guesses.
  std::vector<ReadCommand> commandsFor(const std::string &File, bool IsCuda,
                                       const Reader &Ask);

  /// With its generated headers in place. Empty if it cannot be read.
  const std::vector<ReadCommand> &read(const std::string &BuildFile,
                                       const Reader &Ask);

  std::set<std::string> filesRead() const {
    auto Paths = llvm::make_first_range(Read);
    return {Paths.begin(), Paths.end()};
  }

  /// Why build files could not be read, by their paths.
  std::map<std::string, std::string> Problems;
  /// The targets that the commands in use name, and the toolkit cannot build.
  ArchSet Unbuildable;

private:
  const std::vector<std::string> &filesIn(llvm::StringRef Folder);
  const std::vector<std::string> &scriptsBelow(const std::string &Root);

  std::map<std::string, std::vector<ReadCommand>> Read;
  std::map<std::string, std::vector<std::string>> InFolder, BelowRoot;
};

} // namespace cudalint
