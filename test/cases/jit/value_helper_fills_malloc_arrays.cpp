// A C-style helper fills heap arrays through pointers, under a switch.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
