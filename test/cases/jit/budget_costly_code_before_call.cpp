// Code that gives a JIT call nothing does not use up the budget, however much it computes.
#include <cuda.h>
#include <cstdio>

#define TEN(x) x x x x x x x x x x
#define FOR(i, n) for (int i = 0; i < n; ++i)
#define LOAD(level)                                                                                \
  char why[256];                                                                                   \
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,              \
                         CU_JIT_OPTIMIZATION_LEVEL};                                               \
  void *slots[] = {why, (void *)sizeof why, level};                                                \
  if (cuModuleLoadDataEx(unit, ptx, 3, keys, slots))                                               \
    puts(why)

static void multiply(const float *a, float *c) {
  FOR(i, 256) FOR(j, 256) FOR(k, 256) c[i * 256 + j] += a[i * 256 + k] * a[k * 256 + j];
}
void afterHelper(CUmodule *unit, const char *ptx, float *a, float *c) {
  TEN(TEN(multiply(a, c);))
  LOAD((void *)5); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:8: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
}

void afterOwnLoops(CUmodule *unit, const char *ptx, float *a) {
  FOR(b, 32) FOR(c, 32) FOR(h, 32) FOR(w, 32) FOR(y, 3) FOR(x, 3) if (a[x] > 0) a[h] += a[w];
  LOAD((void *)6); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:8: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
}

void insideLoops(CUmodule *unit, const char *ptx) {
  FOR(x, 100) FOR(y, 100) FOR(z, 100) {
    LOAD((void *)7); // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 7 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the options go to 'cuModuleLoadDataEx' here
  }
}

void tick();
template <int N> void tree() {
  if constexpr (N > 0) {
    TEN(tree<N - 1>();)
  }
  tick();
}
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
void afterCalls(CUmodule *unit, const char *ptx) {
  tree<9>();
  printf("%d\n", fibonacci(40));
  LOAD((void *)8); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:8: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 8 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the options go to 'cuModuleLoadDataEx' here
}

void inLateRound(CUmodule *unit, const char *ptx, int rounds) {
  FOR(i, rounds) if (i == 5) {
    LOAD((void *)9); // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 9 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the options go to 'cuModuleLoadDataEx' here
  }
}
