// Of 2^80 paths and more, those are followed that show each value and each pair that matters.
#include <cuda.h>
#include <cstdio>
#include <cstring>
#include <vector>

bool enabled(int feature);
#define ADD(key, slot) { keys.push_back(key); slots.push_back(slot); }
#define MAYBE if (enabled(__COUNTER__)) ADD(CU_JIT_LOG_VERBOSE, (void *)1)
#define FIVE MAYBE MAYBE MAYBE MAYBE MAYBE
#define FORTY FIVE FIVE FIVE FIVE FIVE FIVE FIVE FIVE
#define START                                                                                      \
  char why[256];                                                                                   \
  std::vector<CUjit_option> keys{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};     \
  std::vector<void *> slots{why, (void *)sizeof why}
#define LOAD if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data())) puts(why)

void wrongValues(CUmodule *unit, const char *ptx, bool fast, bool small) {
  START;
  if (fast && !small)
    ADD(CU_JIT_OPTIMIZATION_LEVEL, (void *)5) // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:36: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:9: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+6]]:3: note: the options go to 'cuModuleLoadDataEx' here
  FORTY FORTY
  ADD(CU_JIT_CACHE_MODE, (void *)3) // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_CACHE_MODE' takes 0 to 2, but is given 3 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:7: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the options go to 'cuModuleLoadDataEx' here
  LOAD;
}

void rivals(CUmodule *unit, const char *ptx, bool fixed, bool narrow) {
  START;
  if (fixed)
    ADD(CU_JIT_TARGET, (void *)CU_TARGET_COMPUTE_80)
  FORTY
  if (narrow)
    ADD(CU_JIT_THREADS_PER_BLOCK, (void *)64)
  FIVE FIVE
  LOAD; // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuModuleLoadDataEx' is given 'CU_JIT_THREADS_PER_BLOCK' and 'CU_JIT_TARGET', which cannot be combined [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-4]]:9: note: the key is given here
}

void correct(CUmodule *unit, const char *ptx, bool chatty) {
  START;
  char info[256];
  if (chatty)
    ADD(CU_JIT_INFO_LOG_BUFFER, info)
  FORTY
  if (chatty)
    ADD(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, (void *)sizeof info)
  LOAD;
}

#define ARM if (enabled(__COUNTER__)) ADD(CU_JIT_LOG_VERBOSE, (void *)1) else
#define ARMS ARM ARM ARM ARM ARM ARM ARM ARM ARM ARM
void chain(CUmodule *unit, const char *ptx, int words) {
  START;
  for (int word = 0; word < words; ++word)
    ARMS ARMS ARMS if (enabled(-1))
      ADD(CU_JIT_OPTIMIZATION_LEVEL, (void *)6) // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:38: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:11: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+2]]:3: note: the options go to 'cuModuleLoadDataEx' here
    else ARMS ARMS ARMS puts("unknown option");
  LOAD;
}
