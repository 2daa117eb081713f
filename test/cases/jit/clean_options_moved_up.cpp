// Making room at the front keeps every option.
#include <cstdio>
#include <cstring>
#include <cuda.h>
void load(CUmodule *module, const char *ptx) {
  char log[512];
  CUjit_option keys[3] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[3] = {log, (void *)sizeof log};
  memmove(keys + 1, keys, 2 * sizeof keys[0]);
  memmove(values + 1, values, 2 * sizeof values[0]);
  keys[0] = CU_JIT_OPTIMIZATION_LEVEL;
  values[0] = (void *)3;
  if (cuModuleLoadDataEx(module, ptx, 3, keys, values) != CUDA_SUCCESS)
    puts(log);
}
