// Loads that take no options, of images that the code shows to be PTX.
#include <cuda.h>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

void byName(CUmodule *unit, const std::string &folder) {
  cuModuleLoad(unit, (folder + "/kernels.ptx").c_str()); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cuModuleLoad' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
}

void byStream(CUmodule *unit) {
  std::ifstream in("kernels.ptx");
  std::stringstream text;
  text << in.rdbuf();
  cuModuleLoadData(unit, text.str().c_str()); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cuModuleLoadData' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // CHECK-FIXES: |  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, text.str().c_str(), 2, jitKeys, jitValues);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
}

void byStdio(CUmodule *unit, std::size_t bytes) {
  std::vector<char> text(bytes + 1);
  std::FILE *in = std::fopen("kernels.ptx", "rb");
  text[std::fread(text.data(), 1, bytes, in)] = 0;
  cuModuleLoadData(unit, text.data()); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cuModuleLoadData' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
  // CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  char jitLog[8192] = "";
  // CHECK-FIXES: |  CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // CHECK-FIXES: |  void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, text.data(), 2, jitKeys, jitValues);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", jitLog);
}

static const char *kIdle = R"(
.version 8.0
.target sm_75
.visible .entry idle() { ret; }
)";
void byLiteral(CUmodule *unit) { cuModuleLoadData(unit, kIdle); } // expect: cuda-jit-error-log -
// CHECK-MESSAGES: [[@LINE-1]]:34: warning: 'cuModuleLoadData' compiles PTX here but takes no error log, so a failure cannot say why; use 'cuModuleLoadDataEx' with CU_JIT_ERROR_LOG_BUFFER [cuda-jit-error-log]
// CHECK-MESSAGES: safe fix: ask for the error log, and print it on failure
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |void byLiteral(CUmodule *unit) { char jitLog[8192] = "";
// CHECK-FIXES: |CUjit_option jitKeys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
// CHECK-FIXES: |void *jitValues[] = {jitLog, (void *)sizeof(jitLog)};
// CHECK-FIXES: |const auto jitStatus = cuModuleLoadDataEx(unit, kIdle, 2, jitKeys, jitValues);
// CHECK-FIXES: |if (jitStatus != CUDA_SUCCESS)
// CHECK-FIXES: |  fprintf(stderr, "%s\n", jitLog);
// CHECK-FIXES: |}
