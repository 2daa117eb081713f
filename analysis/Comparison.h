// All passes of a CUDA file, as those who compare them see it.
#pragma once

#include "analysis/PassSummary.h"
#include "analysis/Reason.h"
#include "toolkit/Ptxas.h"

#include <algorithm>
#include <functional>

namespace cudalint {

class Pass;

/// Keeps some facts of a pass: see keepFacts in Pass.h.
using FactKeeper = void (*)(Pass &);

struct Comparison {
  std::vector<PassSummary> Passes;
  /// Apart from those, the passes whose targets the code turns down. They have
  /// no facts.
  std::vector<PassSummary> Refused;
  /// The toolkit's targets, and those that the user or the project names.
  ArchSet AllArchs, StatedArchs;

  /// Answers as cudalint::askPtxas does.
  std::function<std::optional<std::vector<PtxVerdict>>(
      const std::vector<PtxProbe> &)>
      AskPtxas;
  /// The passes for the toolkit's targets that are not being checked, with the
  /// given facts. They are parsed when first asked for.
  std::function<const std::vector<PassSummary> &(FactKeeper)> OtherTargets;
  /// Makes the file partial.
  std::function<void(Reason)> GiveUp;

  /// Null if the parser did not get through the host's pass.
  const PassSummary *host() const {
    auto Found = std::ranges::find_if(Passes, &PassSummary::ForHost);
    return Found == Passes.end() ? nullptr : &*Found;
  }
};

} // namespace cudalint
