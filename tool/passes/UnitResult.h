// What linting one file came to.
#pragma once

#include "checks/Finding.h"

namespace cudalint {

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

  static UnitResult failed(std::string Cause) {
    return {Status::Failed, {std::move(Cause)}};
  }
};

} // namespace cudalint
