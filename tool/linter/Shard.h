// Splits a run between machines.
#pragma once

#include "tool/project/Project.h"

namespace cudalint {

struct Shard {
  /// From 0.
  unsigned Index = 0, Count = 1;

  /// Reads "K/N", in which K counts from 1.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);

  /// This shard's part of \p Files. The parts depend on the files' paths and
  /// contents alone, and cost about the same. A header goes with the first file
  /// that includes it.
  std::set<std::string> select(const std::vector<const Unit *> &Files,
                               const FileSystem &Texts) const;
};

/// A rough measure of the time that a file takes to lint.
uint64_t costOf(const Unit &File, const FileSystem &Texts);

} // namespace cudalint
