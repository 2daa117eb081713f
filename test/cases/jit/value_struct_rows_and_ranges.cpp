// Rows are emplaced, lists are inserted, and one arm of a conditional is wrong.
#include <cuda.h>
#include <algorithm>
#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

void loadFromRows(CUmodule *unit, const char *ptx, unsigned cap, bool capped) {
  auto why = std::make_unique<char[]>(512);
  std::vector<std::pair<CUjit_option, void *>> rows;
  rows.emplace_back(CU_JIT_ERROR_LOG_BUFFER, why.get());
  rows.push_back({CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, (void *)512});
  rows.push_back(std::make_pair(CU_JIT_THREADS_PER_BLOCK, &cap)); // expect: cuda-jit-option-value -
  std::vector<CUjit_option> keys(rows.size());
  std::vector<void *> slots(rows.size());
  for (std::size_t i = 0; i != rows.size(); i++) {
    keys.at(i) = rows[i].first;
    slots.at(i) = rows[i].second;
  }
  keys.insert(keys.end(), {CU_JIT_LOG_VERBOSE, CU_JIT_MAX_REGISTERS});
  slots.insert(slots.end(), {(void *)1, capped ? &cap : nullptr}); // expect: cuda-jit-option-value -
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()))
    std::fputs(why.get(), stderr);
}
