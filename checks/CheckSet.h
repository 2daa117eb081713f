// The checks chosen for a file, and when each part of one runs.
#pragma once

#include "checks/Check.h"

namespace cudalint {

class CheckSet {
public:
  CheckSet(std::vector<const Check *> Chosen, std::vector<Finding> &Findings)
      : Chosen(std::move(Chosen)), Findings(Findings) {}

  /// Runs those that apply to the targets in P.Summary, and keeps their facts.
  /// \p IsOnlyPass says that no target differs from this pass.
  void run(Pass &P, bool IsOnlyPass);

  /// For a pass that poses as another release. It adds only new findings.
  void runPosing(Pass &P);

  /// For a CUDA file, even if the code has turned down all of its passes.
  void compare(const Comparison &File);

  void run(const PtxText &Module);

  bool studiesKernels() const {
    return std::ranges::any_of(Chosen, &Check::StudiesKernels);
  }

private:
  bool compares(const Check &Entry) const {
    return Entry.Compare && !(Entry.NeedsSeveralPasses && HasOnePass);
  }

  std::vector<const Check *> Chosen;
  std::vector<Finding> &Findings;
  bool HasOnePass = false;
};

} // namespace cudalint
