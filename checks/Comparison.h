// All passes of a file, as the checks that compare them see it.
#pragma once

#include "analysis/device/Facts.h"

#include <functional>

namespace cudalint {

/// Answers as askPtxas does.
using PtxOracle = std::function<std::optional<std::vector<PtxVerdict>>(
    const std::vector<PtxProbe> &)>;

struct Comparison {
  std::vector<PassFacts> Passes;
  /// The toolkit's targets.
  ArchSet AllArchs;
  PtxOracle Ptxas;

  /// Each names its own architectures.
  std::vector<Finding> Findings;
  /// What could not be checked, and what to do about that.
  std::vector<std::string> Gaps;

  /// Null if the code was lost for the host.
  const PassFacts *host() const {
    for (const PassFacts &Facts : Passes)
      if (Facts.ForHost)
        return &Facts;
    return nullptr;
  }

  Finding &report(Finding Draft, std::string Message, std::string Effect,
                  ArchSet Archs) {
    Draft.Message = std::move(Message);
    Draft.Effect = std::move(Effect);
    Draft.Archs = std::move(Archs);
    return Findings.emplace_back(std::move(Draft));
  }
};

} // namespace cudalint
