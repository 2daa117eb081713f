#include <cuda.h>
CUresult load(CUmodule *module, const char *ptx, unsigned cap, unsigned level) {
  CUjit_option keys[] = {CU_JIT_MAX_REGISTERS, CU_JIT_OPTIMIZATION_LEVEL};
  void *values[] = {&cap, &level};
  return cuModuleLoadDataEx(module, ptx, 2, keys, values);
}
