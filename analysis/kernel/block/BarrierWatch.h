// Counts each thread's barriers, and finds those that only some threads reach.
#pragma once

#include "analysis/kernel/block/RaceFinder.h"

namespace cudalint::kernel {

class BarrierWatch {
public:
  explicit BarrierWatch(int Threads) : Threads(Threads) {}

  /// Threads that are not at a barrier, and since when they go their own way.
  struct Absent {
    Mask Lanes;
    int64_t Since;
  };

  /// Returns whether all live threads have now passed equally many.
  bool pass(Spot At, const Path &On, int64_t Time, std::vector<Absent> Missing);
  /// All threads count as having met, because it is not known which did.
  void lose();
  /// A warp primitive, whose mask names \p Missing too.
  void meet(Spot At, const Path &On, const Mask &Missing, int64_t Members);
  void write(const Mask &Lanes, int64_t Time) {
    Writes.push_back({Lanes, Time});
  }
  /// Judges the barriers, when the threads of \p Returns have each returned
  /// together and the rest have ended.
  void finish(llvm::ArrayRef<Mask> Returns);

  Phases Passed;
  std::vector<Divergence> Found;

private:
  struct Partial {
    Divergence Fault;
    Mask Present;
    std::vector<Absent> Missing;
    int64_t Time = 0;
  };
  void settleWarps(Spot At, const Mask &Lanes, bool IsBarrier);

  const int Threads;
  std::vector<Partial> Barriers, Primitives;
  std::vector<Absent> Writes;
};

} // namespace cudalint::kernel
