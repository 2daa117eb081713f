// The arrays are at file scope, and the entry point was looked up elsewhere.
#include <cuda.h>
#include <cstdio>

static char why[1024];
static int effort = 3;
static CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                              CU_JIT_OPTIMIZATION_LEVEL};
static void *slots[] = {why, (void *)sizeof why, &effort}; // expect: cuda-jit-option-value -
static int (*submit)(void *, const void *, unsigned, void *, void *);

void lookUp() { cuGetProcAddress("cuModuleLoadDataEx", (void **)&submit, 12000, 0, nullptr); }

void loadOnce(CUmodule *unit, const char *ptx) {
  if (submit(unit, ptx, 3, keys, slots)) // expect: cuda-jit-option-arrays -
    std::fputs(why, stderr);
}
