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
  /// No parse read it, as no check could find anything there.
  bool Unparsed = false;

  std::string joinReasons(llvm::StringRef Separator) const;

  /// Of one file, the better comes first.
  auto operator<=>(const FileStatus &) const = default;
};

/// One machine's part of a run.
struct Shard {
  /// From 0.
  unsigned Index = 0, Count = 1;
  /// A hash of how the files were divided, which the parts of a run share.
  std::string Division;

  /// Reads "K/N", in which K counts from 1.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);
};

struct Report {
  std::vector<Finding> Findings;
  std::vector<FileStatus> Files;
  std::vector<KernelVerdict> Kernels;
  /// As they were linted.
  SourceLines Texts;
  /// Empty for a report that does not say which part it is.
  std::optional<Shard> Part = Shard();

  /// Those that are checked without a parse count for no status.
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
/// Fails if a shard is missing.
llvm::Expected<Report> mergeReports(std::vector<Report> Parts);

llvm::StringRef nameOf(Status State);
llvm::StringRef nameOf(Severity Level);

} // namespace cudalint
