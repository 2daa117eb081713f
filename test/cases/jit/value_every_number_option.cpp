// Each option that takes a number is given an address.
#include <cuda.h>
#include <cstdio>

void loadAll(CUmodule *unit, const char *ptx, unsigned n) {
  char why[1024] = {};
  const struct {
    CUjit_option key;
    void *item;
  } table[] = {
      {CU_JIT_ERROR_LOG_BUFFER, why},
      {CU_JIT_MAX_REGISTERS, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_THREADS_PER_BLOCK, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_WALL_TIME, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_OPTIMIZATION_LEVEL, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_TARGET, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_FALLBACK_STRATEGY, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_GENERATE_DEBUG_INFO, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_LOG_VERBOSE, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_GENERATE_LINE_INFO, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_CACHE_MODE, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_GLOBAL_SYMBOL_COUNT, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_LTO, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_FTZ, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_PREC_DIV, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_PREC_SQRT, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_FMA, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_REFERENCED_KERNEL_COUNT, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_REFERENCED_VARIABLE_COUNT, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_POSITION_INDEPENDENT_CODE, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_MIN_CTA_PER_SM, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_MAX_THREADS_PER_BLOCK, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_OVERRIDE_DIRECTIVE_VALUES, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_SPLIT_COMPILE, &n}, // expect: cuda-jit-option-value -
      {CU_JIT_TARGET_FROM_CUCONTEXT, &n},
  };
  constexpr unsigned total = sizeof table / sizeof table[0];
  CUjit_option keys[total];
  void *slots[total];
  for (unsigned i = 0; i < total; ++i) {
    keys[i] = table[i].key;
    slots[i] = table[i].item;
  }
  if (cuModuleLoadDataEx(unit, ptx, total, keys, slots)) // expect: cuda-jit-option-arrays -
    std::fputs(why, stderr);
}
