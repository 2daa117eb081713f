// The loops in which a thread steps through the elements that are its share.
#pragma once

#include "analysis/kernel/run/Trace.h"

namespace cudalint::kernel {

/// A comparison of a thread's or a block's index with a limit that all share.
struct Guard {
  const Event *Test;
  const Term *Index, *Limit;
  /// The condition that the index is in range, and whether the limit itself is.
  const Term *Holds;
  bool IsInclusive;
};

std::vector<Guard> guardsIn(const Trace &Traced, TermPool &Terms);

struct StrideLoop : Guard {
  const Loop *Whole;
  /// Adds Right to the index.
  const Event *Step;

  bool spansGrid() const { return Step->Right->dependsOn(OnGridDim); }
  bool contains(const Event &Inner) const;
};

std::vector<StrideLoop> strideLoopsIn(const Trace &Traced, TermPool &Terms);

} // namespace cudalint::kernel
