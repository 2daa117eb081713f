// What linting one file came to.
#pragma once

#include "analysis/device/Support.h"
#include "checks/Finding.h"

namespace cudalint {

/// Reasons of one kind past this many say nothing new.
constexpr int MaxReasonsOfAKind = 3;

struct UnitResult {
  Status State = Status::Checked;
  std::vector<Reason> Reasons;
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
  void addReason(ReasonKind Kind, std::string Text) {
    State = std::max(State, Status::Partial);
    if (Reason New{std::move(Text), Kind}; !std::ranges::count(Reasons, New))
      Reasons.push_back(std::move(New));
  }

  void fail(ReasonKind Kind, std::string Text) {
    addReason(Kind, std::move(Text));
    State = Status::Failed;
  }

  static UnitResult failed(ReasonKind Kind, std::string Text) {
    return {Status::Failed, {{std::move(Text), Kind}}};
  }
};

} // namespace cudalint
