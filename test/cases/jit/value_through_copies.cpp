// The values pass through a converter, a braced list, copies and an array of integers.
#include <cuda.h>
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

template <class T> static void *asSlot(T item) { return reinterpret_cast<void *>((std::uintptr_t)item); }

void byConverter(CUmodule *unit, const char *ptx, unsigned cap) {
  char why[512] = {};
  std::array keys{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_MAX_REGISTERS};
  std::array slots{asSlot(why), asSlot(sizeof why),
                   asSlot(&cap)}; // expect: cuda-jit-option-value -
                   // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
                   // CHECK-MESSAGES: [[@LINE-4]]:80: note: the key is given here
                   // CHECK-MESSAGES: [[@LINE+2]]:7: note: the options go to 'cuModuleLoadDataEx' here
                   // CHECK-MESSAGES: [[@LINE-4]]:20: note: once the number is final, store it as (void *)(uintptr_t)number
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()))
    std::fputs(why, stderr);
}

static void load(CUmodule *unit, const char *ptx, std::initializer_list<std::pair<CUjit_option, void *>> rows) {
  char why[512] = {};
  std::vector<CUjit_option> keys{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::vector<void *> slots{why, (void *)sizeof why};
  for (auto [key, item] : rows) {
    keys.emplace_back(key);
    slots.emplace_back(item);
  }
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()))
    std::fputs(why, stderr);
}
void byList(CUmodule *unit, const char *ptx, int lines) {
  load(unit, ptx, {{CU_JIT_LOG_VERBOSE, (void *)1},
                   {CU_JIT_GENERATE_LINE_INFO, &lines}}); // expect: cuda-jit-option-value -
                   // CHECK-MESSAGES: [[@LINE-1]]:48: error: 'CU_JIT_GENERATE_LINE_INFO' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
                   // CHECK-MESSAGES: [[@LINE-2]]:21: note: the key is given here
                   // CHECK-MESSAGES: [[@LINE-8]]:7: note: the options go to 'cuModuleLoadDataEx' here
                   // CHECK-MESSAGES: safe fix: pass the number itself
                   // CHECK-FIXES: replace [[@LINE-5]]
                   // CHECK-FIXES: |                   {CU_JIT_GENERATE_LINE_INFO, reinterpret_cast<void *>(static_cast<uintptr_t>(lines))}});
}

void byCopy(CUmodule *unit, const char *ptx, unsigned cap) {
  static const CUjit_option base[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                                      CU_JIT_MAX_REGISTERS};
  char why[512] = {};
  void *const given[] = {why, (void *)sizeof why, &cap}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:51: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-4]]:39: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+8]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  void *const given[] = {why, (void *)sizeof why, reinterpret_cast<void *>(static_cast<uintptr_t>(cap))};
  CUjit_option keys[3];
  void *slots[3];
  std::memcpy(keys, base, sizeof base);
  std::copy(std::begin(given), std::end(given), slots);
  if (cuModuleLoadDataEx(unit, ptx, 3, keys, slots))
    std::fputs(why, stderr);
}

struct Config {
  unsigned cap;
  int level;
};
void byMember(CUmodule *unit, const char *ptx, const Config *config, bool fast) {
  char why[512] = {};
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                         CU_JIT_MAX_REGISTERS, CU_JIT_OPTIMIZATION_LEVEL};
  std::intptr_t slots[] = {(std::intptr_t)why, sizeof why,
                           (std::intptr_t)&config->cap, // expect: cuda-jit-option-value -
                           // CHECK-MESSAGES: [[@LINE-1]]:28: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
                           // CHECK-MESSAGES: [[@LINE-4]]:26: note: the key is given here
                           // CHECK-MESSAGES: [[@LINE+6]]:7: note: the options go to 'cuModuleLoadDataEx' here
                           // CHECK-MESSAGES: [[@LINE-4]]:28: note: once the number is final, store it as (void *)(uintptr_t)number
                           fast ? 5 : 0}; // expect: cuda-jit-option-value -
                           // CHECK-MESSAGES: [[@LINE-1]]:28: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
                           // CHECK-MESSAGES: [[@LINE-9]]:48: note: the key is given here
                           // CHECK-MESSAGES: [[@LINE+1]]:7: note: the options go to 'cuModuleLoadDataEx' here
  if (cuModuleLoadDataEx(unit, ptx, 4, keys, reinterpret_cast<void **>(slots)))
    std::fputs(why, stderr);
}
