// The result: a table of kernels by architecture, and the exit status.
#pragma once

#include "runtime-check/cuda/Driver.h"
#include "runtime-check/judge/Judge.h"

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

struct Report {
  std::string Source, Compiler;
  /// Empty if nothing was to be run.
  std::optional<Gpu> Device;
  std::vector<Row> Rows;
  std::vector<std::string> Notes;
  /// A kernel that needs a spec makes the exit status 2.
  bool Strict = false;

  /// The current version's rows that have a cell of status \p Is.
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
