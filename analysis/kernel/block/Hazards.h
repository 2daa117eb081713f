// What goes wrong in one run of a block.
#pragma once

#include "analysis/kernel/run/Trace.h"

namespace cudalint::kernel {

/// One thread's part in a race.
struct Party {
  Spot At;
  Access Kind;
  int Lane;
  int64_t Time;
  /// Whether a whole warp or group makes it.
  bool IsCooperative = false;
};

struct Race {
  /// In the order of the code.
  Party First, Second;
  const Object *Memory;
  int64_t Offset;
  enum {
    Plain,
    /// First is a copy that has not been waited for.
    InFlight,
    /// Both are block-wide collectives on one temporary storage.
    Collective,
    /// One of the two may be on any element.
    AnyElement,
  } Form = Plain;
  /// Whether it may vanish with other values for what was guessed, and whether
  /// the elements themselves depend on those.
  bool RestsOnGuess = false, HasGuessedIndex = false;
  /// Whether the two would be ordered if they were in one warp, and whether an
  /// index tells warps or rows apart, so that the block is meant to have
  /// several.
  bool HasWarpSyncBetween = false, IndexesWarps = false;
  /// Whether one warp alone makes both accesses.
  bool IsWithinWarp = false;

  std::pair<Spot, Spot> spots() const {
    return std::minmax(First.At, Second.At);
  }
};

struct Divergence {
  enum {
    /// Absent skips a block barrier that Present reaches, and goes on.
    Skipped,
    /// A mask names Absent, which waits at Other.
    MaskNamesAbsent,
    MaskOmitsCaller,
    BadWidth,
  } Form;
  Spot At;
  int Present = 0, Absent = 0;
  /// When Present gets there.
  const Term *Condition = nullptr;
  /// The mask or the width.
  int64_t Operand = 0;
  Spot Other;
};

/// An access outside an array of known size.
struct Overrun {
  Party By;
  const clang::ValueDecl *Array;
  int64_t Offset;
  bool RestsOnGuess;
};

/// An access beyond the dynamic shared memory that the launch gives.
struct Shortfall : Overrun {
  /// The size of that access, and the end of the furthest one.
  int64_t Size, Needed;
};

struct EarlyReturn {
  Spot Return, Barrier;
};

} // namespace cudalint::kernel
