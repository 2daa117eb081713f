// What the driver expects in the value slot of each JIT option. Every slot is a
// void *, so the compiler checks none of this.
#pragma once

#include "clang/AST/Type.h"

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

constexpr int64_t ThreadsPerBlockKey = 1;
constexpr int64_t WallTimeKey = 2;
constexpr int64_t InfoLogBufferKey = 3;
constexpr int64_t InfoLogSizeKey = 4;
constexpr int64_t ErrorLogBufferKey = 5;
constexpr int64_t ErrorLogSizeKey = 6;
constexpr int64_t TargetFromContextKey = 8;
constexpr int64_t TargetKey = 9;
constexpr int64_t FallbackKey = 10;

/// The options that point to memory, each with the one that gives its extent:
/// the two logs, the names and addresses of global symbols, and the names of
/// referenced kernels and variables.
constexpr std::pair<int64_t, int64_t> SizedOptions[] = {
    {InfoLogBufferKey, InfoLogSizeKey},
    {ErrorLogBufferKey, ErrorLogSizeKey},
    {17, 19},
    {18, 19},
    {25, 26},
    {27, 28}};

/// CUjit_option and cudaJitOption number their keys alike.
const OptionInfo *optionWithKey(int64_t Key);

/// The key of an option, from the driver's or the runtime's name for it.
std::optional<int64_t> keyNamed(llvm::StringRef Name);

/// CUjit_option or cudaJitOption.
bool isKeyType(clang::QualType Type);

} // namespace cudalint::jit
