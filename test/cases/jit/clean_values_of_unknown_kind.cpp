// Untyped values may be numbers, a later store wins, and unseen code may change the arrays.
#include <cuda.h>
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>

void adjust(CUjit_option *keys, void **slots);

void loadUntyped(CUmodule *unit, const char *ptx, void *cap, std::uintptr_t notes, int level) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                         CU_JIT_MAX_REGISTERS,    CU_JIT_INFO_LOG_BUFFER,
                         CU_JIT_OPTIMIZATION_LEVEL, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, &level, cap, (void *)notes, (void *)(std::intptr_t)std::min(7, 4), (void *)64};
  slots[1] = (char *)0 + sizeof why;
  if (cuModuleLoadDataEx(unit, ptx, 6, keys, slots))
    std::fputs(why, stderr);
}

void loadAdjusted(CUmodule *unit, const char *ptx, unsigned cap) {
  CUjit_option keys[] = {CU_JIT_MAX_REGISTERS};
  void *slots[] = {&cap};
  adjust(keys, slots);
  cuModuleLoadDataEx(unit, ptx, 1, keys, slots);
}

void loadPunned(CUmodule *unit, const char *ptx, unsigned cap) {
  char why[512] = {};
  union {
    unsigned number;
    void *slot;
  } pun = {cap};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                         CU_JIT_MAX_REGISTERS, CU_JIT_MIN_CTA_PER_SM};
  void *slots[] = {why, (void *)sizeof why, pun.slot, nullptr};
  std::memcpy(&slots[3], &cap, sizeof cap);
  if (cuModuleLoadDataEx(unit, ptx, 4, keys, slots))
    std::fputs(why, stderr);
}
