// The result: a table of kernels by architecture, and the exit status.
#pragma once

#include "runtime-check/cuda/Driver.h"
#include "runtime-check/judge/JudgeFinding.h"

namespace cudalint::runtime {

struct Row {
  enum Kind { Build, Kernel, Program };

  Kind Of = Kernel;
  std::string Name;
  /// It describes the version that --against names, and decides nothing.
  bool IsBefore = false;
  /// A program has one cell, under the empty Arch.
  std::map<Arch, Verdict> Cells;
};

/// What came of one of the linter's findings.
struct Trial {
  Finding Claim;
  /// Empty if no build suits it.
  std::optional<Arch> Target;
  Verdict Result;
  /// With --against, if the earlier version could be launched.
  std::optional<FixVerdict> Fix;
};

struct Report {
  std::string Source, Compiler;
  /// Empty if nothing was to be run.
  std::optional<Gpu> Device;
  std::vector<Row> Rows;
  std::vector<std::string> Notes;
  /// A kernel that needs a spec, or a fix whose output is not shown to be the
  /// same, makes the exit status 2.
  bool Strict = false;
  /// Takes the place of Rows when findings are run.
  std::optional<std::vector<Trial>> Trials;
  /// The findings are those of an earlier version.
  bool TriesFixes = false;

  /// The current version's rows that have a cell of status \p Is. A row does
  /// not count as passed if another of its cells failed or needs a spec.
  size_t count(Status Is) const;
  int exitStatus() const;
  /// One line: the conclusion, then the counts.
  std::string summary() const;
};

/// "needs a spec".
const char *describe(Status Is);

std::string formatText(const Report &Result);
std::string formatJson(const Report &Result);

} // namespace cudalint::runtime
