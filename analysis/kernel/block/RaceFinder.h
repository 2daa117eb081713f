// Finds pairs of accesses to shared memory that nothing orders.
#pragma once

#include "analysis/kernel/block/Hazards.h"
#include "analysis/kernel/terms/Sample.h"

#include <set>

namespace cudalint::kernel {

/// How many block barriers each thread has passed since all had passed equally
/// many. Null if they still have.
using Phases = std::shared_ptr<const std::vector<int>>;

struct SharedAccess {
  Spot At;
  Access Kind;
  const Object *Memory;
  Number Offset;
  int64_t Size;
  const Path *On;
  int64_t Time;
  Phases Passed;
  /// What a write stores, or null.
  const Term *Stored = nullptr;
  /// For an asynchronous copy: when it was waited for, once it has been.
  std::shared_ptr<int64_t> Done;
  /// Whether it is not known which of a warp's or a group's threads makes it.
  bool IsCooperative = false;

  int phaseOf(int Lane) const { return Passed ? (*Passed)[Lane] : 0; }
  int64_t endTime() const { return Done ? *Done : Time; }
};

/// A meeting of some threads, short of a block barrier.
struct Meeting {
  int64_t Time;
  Mask Arriving, Waiting;
  /// Threads meet those that have the same channel.
  Number Channel;
  bool IsInWarp;
};

class RaceFinder {
public:
  RaceFinder(const Sample &Values, const Triple &Block, bool HasFixedBlock)
      : Values(Values), Block(Block), HasFixedBlock(HasFixedBlock) {}

  void add(SharedAccess Made);
  void add(Meeting Held) { Meetings.push_back(std::move(Held)); }
  /// Compares what was added, none of which can race with what comes later.
  /// Returns the steps that it took.
  int64_t flush();

  /// Whether the two ran with no block barrier between.
  bool wereConcurrent(const Spot &One, const Spot &Other) const;

  /// Whether it read beyond all that was written, under a guessed block.
  bool readsUnwritten(const Spot &Reader) const;

  /// Whether, under a guessed block, the rows or iterations of some store run
  /// into each other, but never in threads that are neighbours.
  bool isBlockTooLarge() const {
    return llvm::is_contained(llvm::make_second_range(HitsNeighbour), false);
  }

  /// One for each pair of spots.
  std::vector<Race> Races;

private:
  struct Use {
    const SharedAccess *Made;
    int Lane;
  };
  int64_t compareAll(llvm::ArrayRef<const SharedAccess *> Accesses);
  void compare(Use One, Use Other);
  void compareToAll(const SharedAccess &Blind,
                    llvm::ArrayRef<const SharedAccess *> Accesses);
  bool isOrdered(Use First, Use Second) const;
  bool storesDifferently(Use One, Use Other) const;
  bool areNeighbours(int Lane, int Other) const;
  void report(Use First, Use Second, decltype(Race::Form) Form);

  const Sample &Values;
  const Triple Block;
  const bool HasFixedBlock;
  std::vector<SharedAccess> Log;
  std::vector<Meeting> Meetings;
  /// For two accesses: whether they are settled, and else the lanes of the one
  /// that data may skip in which they collide.
  llvm::DenseMap<std::pair<const SharedAccess *, const SharedAccess *>,
                 std::pair<bool, Mask>>
      Pairs;
  std::set<std::pair<Spot, Spot>> Reported;
  /// For each store that runs into itself.
  std::map<Spot, bool> HitsNeighbour;
  /// The stretches between barriers in which each spot ran.
  std::map<Spot, std::set<int>> Stretches;
  int Stretch = 0;
  struct Extent {
    int64_t Low = INT64_MAX, High = INT64_MIN;
  };
  std::map<const Object *, Extent> Written;
  std::map<Spot, std::pair<const Object *, Extent>> Reads;
};

} // namespace cudalint::kernel
