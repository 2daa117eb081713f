// The caller's options are copied, extended or passed on, and may hold a log.
#include <cuda.h>
#include <algorithm>
#include <map>
#include <vector>

CUresult byLoop(CUmodule *unit, const char *ptx, const std::map<CUjit_option, void *> &wanted) {
  std::vector<CUjit_option> keys;
  std::vector<void *> slots;
  for (auto entry = wanted.begin(); entry != wanted.end(); ++entry) {
    keys.push_back(entry->first);
    slots.push_back(entry->second);
  }
  return cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data());
}

CUresult extended(CUmodule *unit, const char *ptx, std::vector<CUjit_option> keys, std::vector<void *> slots) {
  keys.push_back(CU_JIT_LOG_VERBOSE);
  slots.push_back((void *)1);
  return cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data());
}

CUresult byCopy(CUmodule *unit, const char *ptx, unsigned count, const CUjit_option *theirs, void **slots) {
  CUjit_option keys[16] = {};
  std::copy(theirs, theirs + count, keys);
  return cuModuleLoadDataEx(unit, ptx, count, count ? keys : nullptr, slots);
}

struct Hook {
  virtual void addTo(std::vector<CUjit_option> &, std::vector<void *> &) {}
};
CUresult byHook(CUmodule *unit, const char *ptx, Hook &hook) {
  std::vector<CUjit_option> keys;
  std::vector<void *> slots;
  hook.addTo(keys, slots);
  return cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data());
}
