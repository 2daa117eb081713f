// A caller counts however far it is from the JIT call, and so does one through recursion.
#include <cuda.h>
#include <cstdio>

template <int N> void load(CUmodule *unit, const char *ptx, void *level) {
  if constexpr (N > 0) {
    load<N - 1>(unit, ptx, level);
  } else {
    char why[256];
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                           CU_JIT_OPTIMIZATION_LEVEL};
    void *slots[] = {why, (void *)sizeof why, level};
    if (cuModuleLoadDataEx(unit, ptx, 3, keys, slots))
      puts(why);
  }
}

void fiveAway(CUmodule *unit, const char *ptx) {
  load<4>(unit, ptx, (void *)5); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:22: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-10]]:28: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-9]]:9: note: the options go to 'cuModuleLoadDataEx' here
}

void fortyAway(CUmodule *unit, const char *ptx) {
  load<39>(unit, ptx, (void *)6); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:23: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-17]]:28: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-16]]:9: note: the options go to 'cuModuleLoadDataEx' here
}

static void descend(int depth, CUmodule *unit, const char *ptx, void *level) {
  if (depth > 0)
    descend(depth - 1, unit, ptx, level);
  else
    load<0>(unit, ptx, level);
}
void throughRecursion(CUmodule *unit, const char *ptx) {
  descend(50, unit, ptx, (void *)7); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 7 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-30]]:28: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-29]]:9: note: the options go to 'cuModuleLoadDataEx' here
}
