// What the driver expects in the value slot of each JIT option. Every slot is a
// void *, so the compiler checks none of this.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>

namespace cudalint::jit {

enum class SlotUse {
  Number,      ///< The slot itself holds the number.
  Target,      ///< A number from CUjit_target.
  FloatOutput, ///< The driver overwrites the slot with a float.
  Buffer,      ///< char *
  NameArray,   ///< const char **
  AddressArray,
  Ignored,
};

struct OptionInfo {
  llvm::StringLiteral Name;
  SlotUse Use;
  /// The largest value, where cuda.h states one.
  std::optional<int64_t> Max;
  /// Whether the driver writes a result into the slot.
  bool IsOverwritten = false;
};

constexpr int64_t ErrorLogBufferKey = 5;

/// CUjit_option and cudaJitOption number their keys alike.
const OptionInfo *optionWithKey(int64_t Key);

/// The key of an option, from the driver's or the runtime's name for it.
std::optional<int64_t> keyNamed(llvm::StringRef Name);

/// The name in lower case without underscores, so that spellings compare equal.
std::string foldName(llvm::StringRef Name);

} // namespace cudalint::jit
