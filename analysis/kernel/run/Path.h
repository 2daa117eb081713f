// The conditions under which code runs, and the threads that meet them. A run
// takes both ways of a branch in turn, each with its own threads.
#pragma once

#include "analysis/kernel/run/Number.h"

#include "llvm/ADT/ArrayRef.h"

namespace cudalint::kernel {

struct Path {
  const Path *Parent = nullptr;
  /// What it adds to its parent, and the conjunction from the start.
  const Term *Condition, *Whole;
  /// The threads that may be here, and those that are if they are in Parent.
  Mask Lanes, Sure;
  unsigned Length = 0;
  /// How many of its conditions may go both ways in some thread.
  unsigned Doubts = 0;
  /// Whether a value that was guessed limits the threads or the iterations.
  bool IsLimitedByGuess = false;
  /// What the tests depend on that have let its loops run again.
  unsigned RepeatsOn = 0;

  bool extends(const Path *Other) const {
    const Path *Step = this;
    while (Step->Length > Other->Length)
      Step = Step->Parent;
    return Step == Other;
  }
};

/// What a condition decides.
enum class Choice { Branch, FirstIteration, NextIteration };

class Paths {
public:
  explicit Paths(Arithmetic &Math);

  const Path *start() const { return &All.front(); }
  /// \p From where \p Test holds. Null if it never does, in any sample.
  const Path *where(const Path *From, const Number &Test,
                    Choice Kind = Choice::Branch);
  /// \p From without the threads that have left by \p Exits, which extend it.
  const Path *without(const Path *From, llvm::ArrayRef<const Path *> Exits);
  /// Whether a thread of \p From is on \p Taken, which extends it.
  Number reaches(const Path *From, const Path *Taken);

private:
  const Term *conditionOf(const Path *From, const Path *Taken);
  const Path *add(const Path *From, const Term *Condition, const Mask &Lanes,
                  const Mask &Sure, Choice Kind);

  Arithmetic &Math;
  std::deque<Path> All;
};

} // namespace cudalint::kernel
