// The outcome of a run, from which every format is written.
#pragma once

#include "analysis/Reason.h"
#include "checks/Finding.h"
#include "tool/source/FileSystem.h"

namespace cudalint {

struct FileStatus {
  std::string Path;
  Status State = Status::Checked;
  std::vector<Reason> Reasons;

  std::string joinReasons(llvm::StringRef Separator) const;

  /// Of one file, the better comes first.
  auto operator<=>(const FileStatus &) const = default;
};

struct Report {
  std::vector<Finding> Findings;
  std::vector<FileStatus> Files;
  /// As they were linted.
  SourceLines Texts;

  size_t count(Status State) const;
};

/// Leaves one finding for each identity, with the architectures of all, sorted
/// by it. The result does not depend on the order or the grouping of the input.
std::vector<Finding> mergeFindings(std::vector<Finding> Findings);

/// Cuts merged findings into the runs that share a check and a line, which is
/// what fingerprints and baselines know.
std::vector<llvm::MutableArrayRef<Finding>>
groupByLine(std::vector<Finding> &Findings);

/// The finding that speaks for its line: one with a fix, and else the leftmost.
const Finding &leaderOf(llvm::ArrayRef<Finding> OnLine);

/// Joins the reports of shards. A file is as well checked as in the best one.
Report mergeReports(std::vector<Report> Parts);

llvm::StringRef nameOf(Status State);
llvm::StringRef nameOf(Severity Level);

} // namespace cudalint
