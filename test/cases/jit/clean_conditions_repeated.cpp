// Keys and values are appended under separate tests of the same conditions.
#include <cuda.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Config {
  bool notes;
  int mode;
  bool wantsLines() const;
};

void loadConfigured(CUmodule *unit, const char *ptx, const Config &config) {
  char why[512] = {}, notes[512] = {};
  CUjit_option keys[10];
  void *slots[10];
  unsigned k = 0, s = 0;
  if (config.notes) {
    keys[k++] = CU_JIT_INFO_LOG_BUFFER;
    keys[k++] = CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
  }
  if (config.wantsLines())
    keys[k++] = CU_JIT_GENERATE_LINE_INFO;
  if (config.mode == 2)
    keys[k++] = CU_JIT_CACHE_MODE;
  if (std::getenv("DEMO_VERBOSE"))
    keys[k++] = CU_JIT_LOG_VERBOSE;
  keys[k++] = CU_JIT_ERROR_LOG_BUFFER;
  keys[k++] = CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
  if (config.notes) {
    slots[s++] = notes;
    slots[s++] = (void *)sizeof notes;
  }
  if (config.wantsLines())
    slots[s++] = (void *)1;
  if (!(config.mode != 2))
    slots[s++] = (void *)1;
  if (std::getenv("DEMO_VERBOSE") != nullptr)
    slots[s++] = (void *)1;
  slots[s++] = why;
  slots[s++] = (void *)sizeof why;
  if (cuModuleLoadDataEx(unit, ptx, k, keys, slots))
    std::fputs(why, stderr);
}
