// What one architecture's PTX shows of a kernel: how it must be launched, and
// how far its results can be trusted to repeat. It covers the functions that
// the kernel calls.
#pragma once

#include "runtime-check/kernel/Element.h"

#include <array>
#include <optional>

namespace cudalint::runtime {

using Extent = std::array<unsigned, 3>;

/// The threads of a block, or the blocks of a grid.
inline Number volumeOf(Extent Sizes) {
  return Number(Sizes[0]) * Sizes[1] * Sizes[2];
}

struct EntryParameter {
  size_t Bytes = 0;
  /// Empty for a struct or a vector.
  std::optional<Element> Type;
  bool UsedAsAddress = false;
};

/// A `__device__` or `__constant__` variable.
struct EntryVariable {
  std::string Symbol;
  size_t Bytes = 0;
  bool IsConstant = false, HasInitialValue = false;
  /// Empty where PTX has only bits, as nvcc's has for arrays and structs.
  std::optional<Element> Type;

  size_t count() const { return Bytes / sizeOf(Type.value_or(Element::U8)); }
};

struct Entry {
  std::string Symbol;
  /// Where it is defined, if the PTX has line information.
  std::string File;
  int Line = 0;
  /// Equal for two architectures that run the same instructions.
  std::string Code;

  std::vector<EntryParameter> Parameters;
  std::vector<EntryVariable> Variables;
  /// The type of its accesses to global memory, if they all have one.
  std::optional<Element> AccessType;
  /// Something that it needs from another file or library.
  std::string Unresolved;

  /// How many dimensions of its thread's and its block's index it reads.
  unsigned BlockRank = 0, GridRank = 0;
  unsigned MaxThreads = 1024;
  std::optional<Extent> RequiredBlock;
  Extent Cluster{1, 1, 1};
  bool UsesDynamicShared = false, UsesTextures = false, SyncsGrid = false;

  /// Its results may depend on the clock, or on which thread comes first.
  bool DependsOnTiming = false;
  /// Memory or other threads may decide when it ends.
  bool CanWait = false;
  /// Through `trap` or a failed assertion.
  bool CanTrap = false, AlwaysTraps = false;
  /// Some path leads into a loop that has no way out.
  bool HasEndlessLoop = false;
};

std::vector<Entry> readEntries(std::string_view Ptx);

} // namespace cudalint::runtime
