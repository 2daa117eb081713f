// What linting one file came to.
#pragma once

#include "analysis/device/Support.h"
#include "tool/project/Paths.h"

namespace cudalint {

struct Check;

/// Reasons of one kind past this many say nothing new.
constexpr size_t MaxReasonsOfAKind = 3;

/// From best to worst.
enum class Status { Checked, Partial, Failed };

struct UnitResult {
  Status State = Status::Checked;
  /// Why it is not Checked, and what to do about that.
  std::vector<std::string> Reasons;
  /// Not yet merged or suppressed.
  std::vector<Finding> Findings;
  /// The user's files that the parser read.
  std::set<std::string> UserFiles;
  /// The most that any pass met in the user's code.
  size_t ParseErrors = 0;
  /// Which passes ran, and why: for --verbose.
  std::vector<std::string> Trace;

  std::vector<KernelSupport> Kernels;

  /// Makes the file partial at best.
  void addReason(std::string Reason);
  void add(const Check &Source, std::vector<Finding> Found);

  static UnitResult failed(std::string Cause) {
    return {Status::Failed, {std::move(Cause)}};
  }
};

/// "src/gemm.cu:12".
inline std::string describePlace(const Location &Where) {
  return displayPath(Where.Path) + ":" + std::to_string(Where.Line);
}

} // namespace cudalint
