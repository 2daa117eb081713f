// The arrays are at file scope, and the entry point was looked up elsewhere.
#include <cuda.h>
#include <cstdio>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

static char why[1024];
static int effort = 3;
static CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                              CU_JIT_OPTIMIZATION_LEVEL};
static void *slots[] = {why, (void *)sizeof why, &effort}; // expect: cuda-jit-option-value -
// CHECK-MESSAGES: [[@LINE-1]]:50: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
// CHECK-MESSAGES: [[@LINE-3]]:31: note: the key is given here
// CHECK-MESSAGES: [[@LINE+9]]:7: note: the options go to 'cuModuleLoadDataEx' here
// CHECK-MESSAGES: unsafe fix: pass the number itself
// CHECK-FIXES: replace [[@LINE-5]]
// CHECK-FIXES: |static void *slots[] = {why, (void *)sizeof why, reinterpret_cast<void *>(static_cast<uintptr_t>(effort))};
static int (*submit)(void *, const void *, unsigned, void *, void *);

void lookUp() { cuGetProcAddress("cuModuleLoadDataEx", (void **)&submit, 12000, 0, nullptr); }

void loadOnce(CUmodule *unit, const char *ptx) {
  if (submit(unit, ptx, 3, keys, slots)) // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'cuModuleLoadDataEx' overwrites 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' with the length of its log, and 'slots' is static, so the next call gets that length as the size; set it before each call [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-14]]:30: note: the size is set only once, here
    std::fputs(why, stderr);
}
