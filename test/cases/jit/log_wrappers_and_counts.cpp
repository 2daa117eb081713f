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
  // CHECK-MESSAGES: [[@LINE-1]]:10: warning: 'cuModuleLoadDataEx' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
}

void shortCount(CUmodule *unit, const char *ptx) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_MAX_REGISTERS, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {(void *)32, why, (void *)sizeof why};
  if (cuModuleLoadDataEx(unit, ptx, 1, keys, slots)) // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: 'cuModuleLoadDataEx' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  CUjit_option jitKeys[3] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // CHECK-FIXES: |  void *jitValues[3] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  for (unsigned jitSlot = 0; jitSlot < (unsigned)1; ++jitSlot) {
  // CHECK-FIXES: |    jitKeys[2 + jitSlot] = keys[jitSlot];
  // CHECK-FIXES: |    jitValues[2 + jitSlot] = slots[jitSlot];
  // CHECK-FIXES: |  }
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 2 + 1, jitKeys, jitValues);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
  // CHECK-FIXES: |  if (jitStatus)
    std::fputs(why, stderr);
}

void throughFunction(CUmodule *unit, const char *ptx) {
  std::function<CUresult(CUmodule *, const void *, unsigned, CUjit_option *, void **)> submit = cuModuleLoadDataEx;
  submit(unit, ptx, 0, nullptr, nullptr); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cuModuleLoadDataEx' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // CHECK-FIXES: |  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  const auto jitStatus = submit(unit, ptx, 2, jitKeys, jitValues);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
}

void throughRuntime(cudaLibrary_t *lib) {
  cudaLibraryLoadFromFile(lib, "kernels.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaLibraryLoadFromFile' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  cudaJitOption jitKeys[] = {cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes};
  // CHECK-FIXES: |  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  cudaLibraryLoadFromFile(lib, "kernels.ptx", jitKeys, jitValues, 2, nullptr, nullptr, 0);
  // CHECK-FIXES: |  if (jitLog[0] != '\0')
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
}

void firstOfTwo(CUmodule *units, const char *firstPtx, const char *secondPtx) {
  cuModuleLoadDataEx(&units[0], firstPtx, 0, nullptr, nullptr); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cuModuleLoadDataEx' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // CHECK-FIXES: |  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(&units[0], firstPtx, 2, jitKeys, jitValues);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, (void *)sizeof why};
  if (cuModuleLoadDataEx(&units[1], secondPtx, 2, keys, slots))
    std::fputs(why, stderr);
}
