// A load is checked even if no path from a function's start gets there.
#include <cuda.h>
#include <cstdio>

#define LOAD(level)                                                                        \
  {                                                                                        \
    char why[256] = "";                                                                    \
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,    \
                           CU_JIT_OPTIMIZATION_LEVEL};                                     \
    void *slots[] = {why, (void *)sizeof why, (void *)(size_t)(level)};                    \
    if (cuModuleLoadDataEx(&unit, ptx, 3, keys, slots))                                    \
      puts(why);                                                                           \
  }
extern CUmodule unit;
extern const char *ptx;
void mayThrow();
bool more();

void afterLoopOfUnknownLength() {
  int seen = 0;
  while (more())
    ++seen;
  if (seen == 500)
    LOAD(5) // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the options go to 'cuModuleLoadDataEx' here
}

void inHandler() {
  try {
    mayThrow();
  } catch (int) {
    LOAD(6) // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the options go to 'cuModuleLoadDataEx' here
  }
}

void afterEndlessLoop() {
  for (int round = 0;; ++round)
    if (round > 5000 && !more())
      break;
  LOAD(7) // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 7 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
}

template <class T> void neverInstantiated(T) {
  LOAD(8) // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 8 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
}

struct Member {
  int loaded = [] {
    LOAD(9) // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 9 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the options go to 'cuModuleLoadDataEx' here
    return 1;
  }();
};

int global = [] {
  LOAD(10) // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 10 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
  return 1;
}();

void dead() {
  if (sizeof(int) == 1)
    LOAD(11)
}
