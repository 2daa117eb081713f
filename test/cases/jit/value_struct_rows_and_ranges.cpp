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
  // CHECK-MESSAGES: [[@LINE-1]]:59: error: 'CU_JIT_THREADS_PER_BLOCK' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:33: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+14]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: [[@LINE-4]]:59: note: once the number is final, store it as (void *)(uintptr_t)number
  std::vector<CUjit_option> keys(rows.size());
  std::vector<void *> slots(rows.size());
  for (std::size_t i = 0; i != rows.size(); i++) {
    keys.at(i) = rows[i].first;
    slots.at(i) = rows[i].second;
  }
  keys.insert(keys.end(), {CU_JIT_LOG_VERBOSE, CU_JIT_MAX_REGISTERS});
  slots.insert(slots.end(), {(void *)1, capped ? &cap : nullptr}); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:41: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:48: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+2]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: [[@LINE-4]]:41: note: once the number is final, store it as (void *)(uintptr_t)number
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()))
    std::fputs(why.get(), stderr);
}
