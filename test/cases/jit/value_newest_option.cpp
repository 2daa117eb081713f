// CUDA 13.5 gives an option the number that CU_JIT_NUM_OPTIONS has in 13.0.
#include <cuda.h>
#include <cstdio>

#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

void threads(CUmodule *unit, const char *ptx) {
  char why[256];
  CUjit_option keys[] = {LOG_KEYS, CUjit_option(35)};
  void *slots[] = {why, (void *)sizeof why, (void *)"4"}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:45: error: 'CU_JIT_BINARY_LOADER_THREAD_COUNT' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+2]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: [[@LINE-4]]:45: note: once the number is final, store it as (void *)(uintptr_t)number
  if (cuModuleLoadDataEx(unit, ptx, 3, keys, slots))
    puts(why);
}

void endMarker(CUmodule *unit, const char *ptx) {
  char why[256];
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_NUM_OPTIONS};
  void *slots[] = {why, (void *)sizeof why, nullptr};
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    puts(why);
}
