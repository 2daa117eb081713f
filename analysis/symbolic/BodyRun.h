// One run of a body. Control.cpp moves its paths, and Loops.cpp decides how
// often they go round.
#pragma once

#include "analysis/symbolic/Evaluate.h"

namespace cudalint::symbolic {

struct BodyRun {
  using CFGBlock = clang::CFGBlock;

  // Control.cpp

  void runBlock(const CFGBlock &Block, States Paths);
  void branch(const CFGBlock &Block, State S, bool MayRepeat);
  /// Takes the branch for a condition of the value \p Tested.
  void take(const CFGBlock &Block, const Value &Tested, bool Truth, State S);
  void branchOnCase(const CFGBlock &Block, State Rest);
  void follow(const CFGBlock &From, const CFGBlock *To, State S);

  // Loops.cpp

  /// Keeps track of the nest of loops that the block of this rank is in.
  void reach(unsigned Rank);
  /// Counts a round of a loop. Returns whether the path should go on.
  bool startRound(const CFGBlock &From, const CFGBlock &Head, State &S);
  /// Branches on a loop's condition that is unknown. Only a path that
  /// \p MayRepeat makes a second round.
  void guessRound(const CFGBlock &Test, const Value &Tested, State S,
                  bool MayRepeat);
  /// Forgets the loops that a path leaves by going on to this rank.
  void leaveLoops(unsigned Rank, State &S) const;
  /// Notes the endless loops that a path jumps out of at the end of \p From.
  void noteJump(const CFGBlock &From, const CFGBlock &To, const State &S);

  unsigned rankOf(const CFGBlock &Block) const {
    return Code.Rank[Block.getBlockID()];
  }

  Engine &Run;
  const Body &Code;
  /// The blocks that this or an earlier run of the body has reached, by rank.
  llvm::BitVector &Reached;
  /// Frame::LoopDeadline outside its own loops.
  uint64_t CallersDeadline;
  /// The rank at which the current nest of loops ends.
  unsigned NestEnd = 0;
  /// The loops in it that have let a path out while others go on.
  llvm::SmallPtrSet<const clang::Stmt *, 4> OfUnknownLength;
  /// The blocks that paths wait at. Taking them by rank lets the paths through
  /// both arms of a branch meet before either goes on.
  std::map<unsigned, std::pair<const CFGBlock *, States>> Waiting;
  Outcomes Done;
};

} // namespace cudalint::symbolic
