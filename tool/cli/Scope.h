// Narrows or widens the files that the paths name.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

/// Those of \p Files that have changed since \p Revision, or that include a
/// file which has. All of them, if a configuration has changed.
llvm::Expected<std::vector<std::string>>
affectedSince(const std::string &Revision, Project &Sources,
              std::vector<std::string> Files);

/// \p Files, and the sources in their projects that include one of them.
std::vector<std::string> withIncluders(Project &Sources,
                                       const std::vector<std::string> &Files);

struct Shard {
  /// From 0.
  unsigned Index = 0, Count = 1;

  /// Reads "K/N", in which K counts from 1.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);

  /// This shard's part of \p Files. The parts depend on the files' paths and
  /// contents alone, and cost about the same. A header goes with the first file
  /// that includes it.
  std::set<std::string> select(const std::vector<const Unit *> &Files) const;
};

/// A rough measure of the time that a file takes to lint.
uint64_t costOf(const Unit &File);

} // namespace cudalint
