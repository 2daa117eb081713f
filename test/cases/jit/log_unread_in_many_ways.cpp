// The log is requested, and then lost to a helper that exits, an assertion, or the wrong branch.
#include <cuda.h>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>

template <class Status> static void orExit(Status rc, const char *what) {
  if (rc != CUDA_SUCCESS) {
    std::cerr << what << " failed: " << rc << std::endl;
    std::exit(1);
  }
}
#define OPTIONS(why)                                                                     \
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};   \
  void *slots[] = {why, (void *)512}

void afterExit(CUmodule *unit, const char *ptx, char *why) {
  OPTIONS(why);
  orExit(cuModuleLoadDataEx(unit, ptx, 2, keys, slots), "load"); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:10: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE-11]]:5: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  if (why)
  // CHECK-FIXES: |    why[0] = '\0';
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  // CHECK-FIXES: |  if (why && jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", why);
  // CHECK-FIXES: |  orExit(jitStatus, "load");
  std::puts(why);
}

void afterAssert(CUmodule *unit, const char *ptx) {
  char why[512];
  OPTIONS(why);
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  why[0] = '\0';
  CUresult rc = cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:17: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |  if (rc != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", why);
  assert(rc == CUDA_SUCCESS);
  std::puts(why);
}

bool onSuccessOnly(CUmodule *unit, const char *ptx) {
  char *why = (char *)std::malloc(512);
  std::memset(why, 0, 512);
  OPTIONS(why);
  const bool loaded = cuModuleLoadDataEx(unit, ptx, 2, keys, slots) == CUDA_SUCCESS; // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:23: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+12]]:3: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  if (why)
  // CHECK-FIXES: |    why[0] = '\0';
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  // CHECK-FIXES: |  if (why && jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", why);
  // CHECK-FIXES: |  const bool loaded = jitStatus == CUDA_SUCCESS;
  if (loaded)
    std::puts(why);
  std::free(why);
  return loaded;
}

void inSilentHandler(CUmodule *unit, const char *ptx) {
  std::string why(512, '\0');
  OPTIONS(why.data());
  try {
    if (CUresult rc = cuModuleLoadDataEx(unit, ptx, 2, keys, slots)) // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:23: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
    // CHECK-MESSAGES: [[@LINE+7]]:7: note: the failure path leaves here, log unread
    // CHECK-MESSAGES: safe fix: print the error log on failure
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
    // CHECK-FIXES: |    if (jitStatus != CUDA_SUCCESS)
    // CHECK-FIXES: |      fprintf(stderr, "%s\n", why.data());
    // CHECK-FIXES: |    if (CUresult rc = jitStatus)
      throw rc;
    std::cout << why;
  } catch (...) {
    std::cerr << "load failed\n";
  }
}

static char unreadAnywhere[512];
CUresult intoPrivateGlobal(CUmodule *unit, const char *ptx) {
  OPTIONS(unreadAnywhere);
  return cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:10: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, 2, keys, slots);
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", unreadAnywhere);
  // CHECK-FIXES: |  return jitStatus;
}
