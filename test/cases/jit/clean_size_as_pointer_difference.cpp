// The distance between two addresses is a number.
#include <cuda.h>
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

static void load(CUmodule *unit, const char *ptx, char *why, void *size) {
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots[] = {why, size};
  if (cuModuleLoadDataEx(unit, ptx, 2, keys, slots))
    std::fputs(why, stderr);
}

void ofPointers(CUmodule *unit, const char *ptx, const char *title) {
  char text[512];
  char *rest = stpcpy(text, title);
  load(unit, ptx, rest, (void *)(text + sizeof text - rest));
}

void ofIntegers(CUmodule *unit, const char *ptx) {
  char text[512] = "load: ";
  char *rest = std::strchr(text, 0);
  load(unit, ptx, rest, (void *)((uintptr_t)(text + 512) - (uintptr_t)rest));
  uintptr_t room = (uintptr_t)(text + 512);
  room -= (uintptr_t)rest;
  load(unit, ptx, rest, (void *)room);
}

void ofIterators(CUmodule *unit, const char *ptx) {
  std::vector<char> text(512);
  auto rest = std::find(text.begin(), text.end(), 0);
  load(unit, ptx, &*rest, (void *)(text.end() - rest));
}
