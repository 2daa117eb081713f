#include "analysis/jit/OptionTable.h"

#include "analysis/NameGuesses.h"

#include "clang/AST/Decl.h"

using namespace clang;

namespace cudalint::jit {

using enum SlotUse;

/// Indexed by key.
static constexpr OptionInfo Options[] = {
    {"CU_JIT_MAX_REGISTERS", Number},
    {"CU_JIT_THREADS_PER_BLOCK", Number, {}, /*IsOverwritten=*/true},
    {"CU_JIT_WALL_TIME", FloatOutput, {}, /*IsOverwritten=*/true},
    {"CU_JIT_INFO_LOG_BUFFER", Buffer},
    {"CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES", Number, {}, /*IsOverwritten=*/true},
    {"CU_JIT_ERROR_LOG_BUFFER", Buffer},
    {"CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES", Number, {}, /*IsOverwritten=*/true},
    {"CU_JIT_OPTIMIZATION_LEVEL", Number, 4},
    {"CU_JIT_TARGET_FROM_CUCONTEXT", Ignored},
    {"CU_JIT_TARGET", Target},
    {"CU_JIT_FALLBACK_STRATEGY", Number, 1},
    {"CU_JIT_GENERATE_DEBUG_INFO", Number},
    {"CU_JIT_LOG_VERBOSE", Number},
    {"CU_JIT_GENERATE_LINE_INFO", Number},
    {"CU_JIT_CACHE_MODE", Number, 2},
    {"CU_JIT_NEW_SM3X_OPT", Ignored},
    {"CU_JIT_FAST_COMPILE", Ignored},
    {"CU_JIT_GLOBAL_SYMBOL_NAMES", NameArray},
    {"CU_JIT_GLOBAL_SYMBOL_ADDRESSES", AddressArray},
    {"CU_JIT_GLOBAL_SYMBOL_COUNT", Number},
    {"CU_JIT_LTO", Number},
    {"CU_JIT_FTZ", Number, 1},
    {"CU_JIT_PREC_DIV", Number, 1},
    {"CU_JIT_PREC_SQRT", Number, 1},
    {"CU_JIT_FMA", Number, 1},
    {"CU_JIT_REFERENCED_KERNEL_NAMES", NameArray},
    {"CU_JIT_REFERENCED_KERNEL_COUNT", Number},
    {"CU_JIT_REFERENCED_VARIABLE_NAMES", NameArray},
    {"CU_JIT_REFERENCED_VARIABLE_COUNT", Number},
    {"CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES", Number},
    {"CU_JIT_POSITION_INDEPENDENT_CODE", Number},
    {"CU_JIT_MIN_CTA_PER_SM", Number},
    {"CU_JIT_MAX_THREADS_PER_BLOCK", Number},
    {"CU_JIT_OVERRIDE_DIRECTIVE_VALUES", Number, 1},
    {"CU_JIT_SPLIT_COMPILE", Number},
    {"CU_JIT_BINARY_LOADER_THREAD_COUNT", Number},
};

const OptionInfo *optionWithKey(int64_t Key) {
  return Key >= 0 && Key < std::ssize(Options) ? &Options[Key] : nullptr;
}

std::optional<int64_t> keyNamed(StringRef Name) {
  constexpr llvm::StringLiteral DriverPrefix = "CU_JIT_";
  if (!Name.consume_front(DriverPrefix) && !Name.consume_front("cudaJit"))
    return std::nullopt;
  std::string Folded = guess::foldName(Name);
  for (auto [Key, Option] : llvm::enumerate(Options))
    if (guess::foldName(Option.Name.drop_front(DriverPrefix.size())) == Folded)
      return Key;
  return std::nullopt;
}

bool isKeyType(QualType Type) {
  const auto *Enum = Type.isNull() ? nullptr : Type->getAs<EnumType>();
  if (!Enum)
    return false;
  StringRef Name = Enum->getDecl()->getName();
  return Name == "CUjit_option_enum" || Name == "cudaJitOption";
}

} // namespace cudalint::jit
