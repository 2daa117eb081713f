// The failure path shows the info log, or only measures the error log.
#include <cuda.h>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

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
    throw std::runtime_error(std::string("load failed: ") + logs.notes);
}

void showsSize(CUmodule *unit, const std::vector<std::string> &texts) {
  for (const std::string &ptx : texts) {
    std::vector<char> why(512);
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *slots[] = {why.data(), (void *)why.size()};
    if (cuModuleLoadDataEx(unit++, ptx.c_str(), 2, keys, slots) != CUDA_SUCCESS) { // expect: cuda-jit-error-log -
      std::cerr << (std::size_t)slots[1] << " bytes of errors\n";
      continue;
    }
    std::cout << why.data();
  }
}
