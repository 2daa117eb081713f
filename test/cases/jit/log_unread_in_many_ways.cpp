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
  std::puts(why);
}

void afterAssert(CUmodule *unit, const char *ptx) {
  char why[512];
  OPTIONS(why);
  CUresult rc = cuModuleLoadDataEx(unit, ptx, 2, keys, slots); // expect: cuda-jit-error-log -
  assert(rc == CUDA_SUCCESS);
  std::puts(why);
}

bool onSuccessOnly(CUmodule *unit, const char *ptx) {
  char *why = (char *)std::malloc(512);
  std::memset(why, 0, 512);
  OPTIONS(why);
  const bool loaded = cuModuleLoadDataEx(unit, ptx, 2, keys, slots) == CUDA_SUCCESS; // expect: cuda-jit-error-log -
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
}
