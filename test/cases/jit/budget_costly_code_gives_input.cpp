// Code that would be skipped for its cost is followed once a JIT call turns out to need it.
#include <cuda.h>
#include <cstdio>
#include <cstring>

#define TEN(x) x x x x x x x x x x
#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES
#define LOG_SLOTS why, (void *)sizeof why
#define BUSY TEN(TEN(if (enabled()) tick();))
bool enabled();
void tick();
static char why[256];

static void load(CUmodule *unit, const char *ptx, int count, CUjit_option *keys, void **slots) {
  if (cuModuleLoadDataEx(unit, ptx, count, keys, slots))
    puts(why);
}

static long longHelper() {
  BUSY
  return 5;
}
void fromLongHelper(CUmodule *unit, const char *ptx) {
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  void *slots[] = {LOG_SLOTS, (void *)longHelper()}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the options go to 'cuModuleLoadDataEx' here
  load(unit, ptx, 3, keys, slots);
}

template <int N> long deepHelper() {
  if constexpr (N > 0)
    return deepHelper<N - 1>();
  return 6;
}
void fromDeepHelper(CUmodule *unit, const char *ptx) {
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  void *slots[] = {LOG_SLOTS, (void *)deepHelper<40>()}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the options go to 'cuModuleLoadDataEx' here
  load(unit, ptx, 3, keys, slots);
}

static long length(const long n) { return n ? 1 + length(n - 1) : 0; }
void fromRecursion(CUmodule *unit, const char *ptx) {
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  void *slots[] = {LOG_SLOTS, (void *)length(7)}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 7 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the options go to 'cuModuleLoadDataEx' here
  load(unit, ptx, 3, keys, slots);
}

static void *sharedSlots[3];
static void prepareSlots() {
  BUSY
  sharedSlots[0] = why;
  sharedSlots[1] = (void *)sizeof why;
  sharedSlots[2] = (void *)8; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 8 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE+4]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: the options go to 'cuModuleLoadDataEx' here
}
void throughGlobal(CUmodule *unit, const char *ptx) {
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  prepareSlots();
  load(unit, ptx, 3, keys, sharedSlots);
}

void fromLongLoop(CUmodule *unit, const char *ptx) {
  CUjit_option keys[100] = {LOG_KEYS}, copy[100];
  void *slots[100] = {LOG_SLOTS};
  for (int i = 2; i < 100; ++i) {
    keys[i] = CU_JIT_OPTIMIZATION_LEVEL;
    slots[i] = (void *)(i == 90 ? 9L : 3L); // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:16: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 9 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-3]]:15: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+3]]:3: note: the options go to 'cuModuleLoadDataEx' here
  }
  memcpy(copy, keys, sizeof keys);
  load(unit, ptx, 100, copy, slots);
}

void fromLongTable(CUmodule *unit, const char *ptx) {
#define ROW(x) x, x, x, x, x, x, x, x, x, x, x, x, x, x, x
#define ROWS(x) ROW(x), ROW(x), ROW(x), ROW(x), ROW(x), ROW(x), ROW(x), ROW(x), ROW(x), ROW(x)
  static CUjit_option keys[] = {LOG_KEYS, ROWS(CU_JIT_LOG_VERBOSE), CU_JIT_CACHE_MODE};
  void *slots[] = {LOG_SLOTS, ROWS((void *)1), (void *)3}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:48: error: 'CU_JIT_CACHE_MODE' takes 0 to 2, but is given 3 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:69: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the options go to 'cuModuleLoadDataEx' here
  load(unit, ptx, 153, keys, slots);
}
