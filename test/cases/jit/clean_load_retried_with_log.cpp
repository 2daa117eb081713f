// The quick attempt has no log; its failure is repeated with one.
#include <cuda.h>
#include <cstdio>

static bool tryQuickly(CUmodule *unit, const char *ptx) {
  return cuModuleLoadDataEx(unit, ptx, 0, nullptr, nullptr) == CUDA_SUCCESS;
}

void loadOrExplain(CUmodule *unit, const char *ptx) {
  if (tryQuickly(unit, ptx))
    return;
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  std::fputs(why, stderr);
}

void loadInLoop(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  for (unsigned attempt = 0; attempt < 2; ++attempt)
    if (cuModuleLoadDataEx(unit, ptx, attempt * 2, keys, slots) == CUDA_SUCCESS)
      return;
  std::fputs(why, stderr);
}
