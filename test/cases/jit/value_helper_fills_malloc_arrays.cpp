// A C-style helper fills heap arrays through pointers, under a switch.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

static unsigned fill(CUjit_option *key, void **slot, char *why, int mode, unsigned *cap) {
  CUjit_option *start = key;
  *key++ = CU_JIT_ERROR_LOG_BUFFER;
  *slot++ = why;
  *key++ = CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
  *slot++ = (void *)256;
  switch (mode) {
  case 1:
    *key++ = CU_JIT_MAX_REGISTERS;
    *slot++ = cap; // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:15: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-3]]:14: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+19]]:7: note: the options go to 'cuModuleLoadDataEx' here
    // CHECK-MESSAGES: unsafe fix: pass the number itself
    // CHECK-FIXES: replace [[@LINE-5]]
    // CHECK-FIXES: |    *slot++ = reinterpret_cast<void *>(static_cast<uintptr_t>(*cap));
    break;
  case 2:
    *key++ = CU_JIT_MAX_REGISTERS;
    *slot++ = (void *)(size_t)*cap;
    break;
  }
  return key - start;
}

void loadInMode(CUmodule *unit, const char *ptx, int mode, unsigned cap) {
  CUjit_option *keys = (CUjit_option *)malloc(4 * sizeof *keys);
  void **slots = (void **)malloc(4 * sizeof *slots);
  char *why = (char *)malloc(256);
  memset(why, 0, 256);
  unsigned used = fill(keys, slots, why, mode, &cap);
  if (cuModuleLoadDataEx(unit, ptx, used, keys, slots))
    fputs(why, stderr);
  free(why);
  free(slots);
  free(keys);
}
