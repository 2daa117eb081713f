// Each option with a range is one past it, and each that takes a pointer gets a number.
#include <cuda.h>
#include <cstdint>
#include <cstdio>
#include <map>
#include <vector>

void loadAll(CUmodule *unit, const char *ptx, int count) {
  char why[1024] = {};
  std::map<CUjit_option, void *> settings = {{CU_JIT_ERROR_LOG_BUFFER, why}};
  settings[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES] = (void *)sizeof why;
  settings[CU_JIT_OPTIMIZATION_LEVEL] = (void *)-1; // expect: cuda-jit-option-value -
  settings[CU_JIT_TARGET] = (void *)860; // expect: cuda-jit-option-value -
  settings[CU_JIT_FALLBACK_STRATEGY] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_CACHE_MODE] = (void *)3; // expect: cuda-jit-option-value -
  settings[CU_JIT_FTZ] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_PREC_DIV] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_PREC_SQRT] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_FMA] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_OVERRIDE_DIRECTIVE_VALUES] = (void *)2; // expect: cuda-jit-option-value -
  settings[CU_JIT_LOG_VERBOSE] = (void *)2;
  settings[CU_JIT_INFO_LOG_BUFFER] = (void *)512; // expect: cuda-jit-option-value -
  settings[CU_JIT_GLOBAL_SYMBOL_NAMES] = (void *)"counter"; // expect: cuda-jit-option-value -
  settings[CU_JIT_GLOBAL_SYMBOL_ADDRESSES] = (void *)(std::intptr_t)count; // expect: cuda-jit-option-value -
  settings.emplace(CU_JIT_REFERENCED_KERNEL_NAMES, (void *)1); // expect: cuda-jit-option-value -
  settings.insert({CU_JIT_REFERENCED_VARIABLE_NAMES, (void *)1}); // expect: cuda-jit-option-value -
  std::vector<CUjit_option> keys;
  std::vector<void *> slots;
  for (const auto &[key, item] : settings) {
    keys.push_back(key);
    slots.push_back(item);
  }
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data())) // expect: cuda-jit-option-arrays -
    std::fputs(why, stderr);
}
