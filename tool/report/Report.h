// The outcome of a run, from which every format is written.
#pragma once

#include "tool/passes/UnitResult.h"
#include "tool/project/Paths.h"

#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct FileStatus {
  std::string Path;
  Status State = Status::Checked;
  std::vector<std::string> Reasons;
};

struct Report {
  std::vector<Finding> Findings;
  std::vector<FileStatus> Files;

  size_t count(Status State) const;
};

/// Drops what NOLINT suppresses, and leaves one finding for each check and
/// line, with the architectures of all, sorted by place.
std::vector<Finding> mergeFindings(std::vector<Finding> Findings,
                                   const Overlay &Edited = {});

llvm::StringRef nameOf(Status State);
llvm::StringRef nameOf(Severity Level);

} // namespace cudalint
