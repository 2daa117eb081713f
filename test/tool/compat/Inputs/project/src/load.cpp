#include <cuda.h>
CUresult load(CUmodule *module, const char *ptx, unsigned cap) {
  CUjit_option keys[] = {CU_JIT_MAX_REGISTERS};
  void *values[] = {&cap};
  return cuModuleLoadDataEx(module, ptx, 1, keys, values);
}
