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
  // CHECK-MESSAGES: [[@LINE-1]]:41: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given -1 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+60]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_TARGET] = (void *)860; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:29: error: 'CU_JIT_TARGET' takes a value of 'CUjit_target', but is given 860, which this toolkit does not list [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+56]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_FALLBACK_STRATEGY] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:40: error: 'CU_JIT_FALLBACK_STRATEGY' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+52]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_CACHE_MODE] = (void *)3; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:33: error: 'CU_JIT_CACHE_MODE' takes 0 to 2, but is given 3 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+48]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_FTZ] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_FTZ' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+44]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_PREC_DIV] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_PREC_DIV' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+40]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_PREC_SQRT] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:32: error: 'CU_JIT_PREC_SQRT' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+36]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_FMA] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_FMA' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+32]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_OVERRIDE_DIRECTIVE_VALUES] = (void *)2; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:48: error: 'CU_JIT_OVERRIDE_DIRECTIVE_VALUES' takes 0 or 1, but is given 2 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+28]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_LOG_VERBOSE] = (void *)2;
  settings[CU_JIT_INFO_LOG_BUFFER] = (void *)512; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:38: error: 'CU_JIT_INFO_LOG_BUFFER' takes a pointer to a buffer, but is given a number; the driver writes the log to that address [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+23]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_GLOBAL_SYMBOL_NAMES] = (void *)"counter"; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:42: error: 'CU_JIT_GLOBAL_SYMBOL_NAMES' takes a pointer to an array of names, but is given a single string [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+19]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings[CU_JIT_GLOBAL_SYMBOL_ADDRESSES] = (void *)(std::intptr_t)count; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:46: error: 'CU_JIT_GLOBAL_SYMBOL_ADDRESSES' takes a pointer to an array, but is given a number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:12: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+15]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings.emplace(CU_JIT_REFERENCED_KERNEL_NAMES, (void *)1); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:52: error: 'CU_JIT_REFERENCED_KERNEL_NAMES' takes a pointer to an array, but is given a number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:20: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+11]]:7: note: the options go to 'cuModuleLoadDataEx' here
  settings.insert({CU_JIT_REFERENCED_VARIABLE_NAMES, (void *)1}); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:54: error: 'CU_JIT_REFERENCED_VARIABLE_NAMES' takes a pointer to an array, but is given a number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:20: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+7]]:7: note: the options go to 'cuModuleLoadDataEx' here
  std::vector<CUjit_option> keys;
  std::vector<void *> slots;
  for (const auto &[key, item] : settings) {
    keys.push_back(key);
    slots.push_back(item);
  }
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data())) // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'cuModuleLoadDataEx' is given 'CU_JIT_INFO_LOG_BUFFER' without 'CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES'; the driver needs both [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-28]]:12: note: the key is given here
    std::fputs(why, stderr);
}
