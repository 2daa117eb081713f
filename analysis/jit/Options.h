// The option arrays of a JIT call: their keys and values, the expressions that
// supplied those, and the room in arrays and buffers.
#pragma once

#include "analysis/jit/JitCall.h"
#include "analysis/jit/OptionTable.h"

namespace cudalint::jit {

/// A number that was written as the key of an option.
inline const Marks OptionKey = newMark();

/// A key and the value at the same index.
struct Slot {
  Value Key;
  Value Item;
  /// Null if the key is unknown.
  const OptionInfo *Option = nullptr;
  /// The size of the buffer behind Item, where nothing unseen can have changed
  /// it.
  std::optional<int64_t> Bytes;
  /// The same where it is no constant, for a plain buffer of bytes.
  const Term *Length = nullptr;
  /// Where Item was read from.
  const Place *Home = nullptr;
};

/// A fact of an invocation.
struct Options {
  Value Count, Keys, Values;
  /// The first Count slots. If Count is unknown, those with known keys.
  std::vector<Slot> Slots;
  bool HasAllKeys = false;
  /// The last slots, where they follow an unknown number of others.
  std::vector<Slot> Appended;
  /// How many keys and values there surely is room for, and no more.
  std::optional<int64_t> KeysRoom, ValuesRoom;
  /// Whether keys and values are containers of which one has grown without the
  /// other.
  bool IsMisaligned = false;
  /// What follows the last slot in the arrays.
  Slot Next;
  /// Whether a loop of unknown length has filled some of the arrays.
  bool IsFilledInLoop = false;
  /// Whether the path has tested a static variable, as code does that runs
  /// once.
  bool MayRunOnce = false;

  /// Whether the driver writes results into the values array.
  bool hasOutputs() const {
    return llvm::any_of(Slots, [](const Slot &Pair) {
      return Pair.Option && Pair.Option->IsOverwritten;
    });
  }
};

/// A fact of a JitCall.
struct OptionUse {
  /// Whether code that the parser lost names the keys or the count, and whether
  /// it names those or the values.
  bool MayLackKeys = false, MayLackOptions = false;
  /// The slots that some path sets again after the driver has written to them.
  PlaceSet Restored;
};

/// Whether a key is written as CU_JIT_NUM_OPTIONS, whose number a later toolkit
/// gives to an option.
bool isEndOfOptions(const Value &Key);

/// Whether a pointer points into a container whose length may change.
bool isGrowable(const Value &Array);

std::unique_ptr<JitTracker> trackOptions();

} // namespace cudalint::jit
