// The failure path shows the info log, or only measures the error log.
#include <cuda.h>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>

struct Logs {
  char notes[512];
  char why[512];
};

void showsNotes(CUmodule *unit, const char *ptx) {
  Logs logs = {};
  CUjit_option keys[] = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
                         CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {logs.notes, (void *)512, logs.why, (void *)512};
  if (cuModuleLoadDataEx(unit, ptx, 4, keys, slots)) // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+8]]:5: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  logs.why[0] = '\0';
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 4, keys, slots);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", logs.why);
  // CHECK-FIXES: |  if (jitStatus)
    throw std::runtime_error(std::string("load failed: ") + logs.notes);
}

void showsSize(CUmodule *unit, const std::vector<std::string> &texts) {
  for (const std::string &ptx : texts) {
    std::vector<char> why(512);
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *slots[] = {why.data(), (void *)why.size()};
    if (cuModuleLoadDataEx(unit++, ptx.c_str(), 2, keys, slots) != CUDA_SUCCESS) { // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:9: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
    // CHECK-MESSAGES: [[@LINE+12]]:1: note: the failure path leaves here, log unread
    // CHECK-MESSAGES: safe fix: print the error log on failure
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    const auto jitStatus = cuModuleLoadDataEx(unit++, ptx.c_str(), 2, keys, slots);
    // CHECK-FIXES: |    if (jitStatus != CUDA_SUCCESS)
    // CHECK-FIXES: |      fprintf(stderr, "%s\n", why.data());
    // CHECK-FIXES: |    if (jitStatus != CUDA_SUCCESS) {
      std::cerr << (std::size_t)slots[1] << " bytes of errors\n";
      continue;
    }
    std::cout << why.data();
  }
}
