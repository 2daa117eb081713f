// The caller of a thin wrapper passes no options, and a count stops short of the log.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cstdio>
#include <functional>

static CUresult forward(CUmodule *unit, const char *ptx, unsigned count, CUjit_option *keys, void **slots) {
  return cuModuleLoadDataEx(unit, ptx, count, keys, slots);
}
CUresult throughWrapper(CUmodule *unit, const char *ptx) {
  return forward(unit, ptx, 0, nullptr, nullptr); // expect: cuda-jit-error-log -
}

void shortCount(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_MAX_REGISTERS, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {(void *)32, why, (void *)sizeof why};
  if (cuModuleLoadDataEx(unit, ptx, 1, keys, slots)) // expect: cuda-jit-error-log -
    std::fputs(why, stderr);
}

void throughFunction(CUmodule *unit, const char *ptx) {
  std::function<CUresult(CUmodule *, const void *, unsigned, CUjit_option *, void **)> submit = cuModuleLoadDataEx;
  submit(unit, ptx, 0, nullptr, nullptr); // expect: cuda-jit-error-log -
}

void throughRuntime(cudaLibrary_t *lib) {
  cudaLibraryLoadFromFile(lib, "kernels.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0); // expect: cuda-jit-error-log -
}

void firstOfTwo(CUmodule *units, const char *firstPtx, const char *secondPtx) {
  cuModuleLoadDataEx(&units[0], firstPtx, 0, nullptr, nullptr); // expect: cuda-jit-error-log -
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  if (cuModuleLoadDataEx(&units[1], secondPtx, 2, keys, slots))
    std::fputs(why, stderr);
}
