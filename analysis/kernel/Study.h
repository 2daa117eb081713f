// All that is found about one kernel under one launch.
//
//   host code -> Launch -> samples -> BlockRun ... -> hazards that hold up
//                (terms)   (Solver)        `-> Trace, for the checks on terms
#pragma once

#include "analysis/Witness.h"
#include "analysis/kernel/block/BlockRun.h"

namespace cudalint::kernel {

/// A fault, and the sample that shows it.
template <class Hazard> struct Shown : Hazard {
  Sample Values;
};

struct ShownRace : Shown<Race> {
  /// What the memory is declared as.
  const clang::ValueDecl *Variable;
  /// Where a barrier was seen to end it. Its node is null if nowhere.
  Spot Cure;
};

class Study {
public:
  /// \p Given is null if the file does not launch the kernel.
  Study(Program &Code, const clang::FunctionDecl &Kernel, const Launch *Given);

  /// A thread of a launch that the code allows, for which \p Goal holds.
  std::optional<Sample> find(Conditions Goal, Sample Start) const;
  std::optional<Sample> find(Conditions Goal) const {
    return find(std::move(Goal), Typical);
  }
  /// Likewise, looking first in the last block of a size that is not round.
  std::optional<Sample> findAtEdge(const Conditions &Goal) const;
  /// Likewise, looking only at the first and the last thread of large inputs.
  std::optional<Sample> findAmongLarge(const Conditions &Goal) const;
  /// Moves to the last thread of the last block.
  Sample atEnd(Sample Values) const;
  /// The sample of the trace.
  const Sample &typical() const { return Typical; }
  /// How to launch the kernel as in \p Values.
  Witness witness(const Sample &Values, Witness::Hazard Kind) const;
  /// The argument's term, if it is known. For a pointer, also its buffer.
  Value argument(size_t Index) const;
  /// The function whose body has \p At.
  const clang::FunctionDecl &functionAt(Spot At) const {
    return At.Through ? *At.Through->Callee : Kernel;
  }

  Program &Code;
  const clang::FunctionDecl &Kernel;
  Launch Given;
  const BuiltIns Names;

  Trace Traced;
  std::vector<ShownRace> Races;
  std::vector<Shown<Divergence>> Divergences;
  std::vector<Shown<Overrun>> Overruns;
  std::optional<Shown<Shortfall>> Lacks;
  std::vector<EarlyReturn> EarlyReturns;
  /// Why a fault may have been missed.
  std::vector<std::pair<Spot, std::string>> Gaps;
  /// Whether nothing can be said, and whether a guard may have gone unseen.
  bool IsVoid = false, MayLackGuard = false;
  int64_t Steps = 0;

private:
  /// The conditions that the block is \p Shape.
  Conditions pinning(const Triple &Shape) const;
  std::optional<Sample> sampleFor(const Conditions &Goal, const Triple *Shape,
                                  int64_t Usual, int64_t Spread = 0) const;

  std::unique_ptr<BlockRun> runOn(const Sample &Values);
  void tryGoal(const Conditions &Goal);
  void tryRagged();
  void keepRaces(llvm::ArrayRef<const BlockRun *> Pool, bool ArePlausible);
  void keepDivergences(const BlockRun &Run,
                       llvm::ArrayRef<const BlockRun *> Pool);
  void noteGap(Spot At, llvm::StringRef Why);

  /// What holds for every thread of every launch.
  Conditions Assumed;
  std::vector<Triple> Shapes;
  Sample Typical;
  bool HasExplored = false, MayBeRagged = false;
  std::set<Spot> Covered;
  std::vector<std::pair<Spot, const Term *>> Missed;
  int64_t DynamicBytes = 0;
};

} // namespace cudalint::kernel
