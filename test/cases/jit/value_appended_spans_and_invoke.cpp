// flags: -std=c++20
// Options in vectors of unknown length, behind spans, and through std::invoke.
#include <cuda.h>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <vector>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

struct Options {
  std::vector<CUjit_option> keys;
  std::vector<void *> slots;
  void add(CUjit_option key, void *slot) {
    keys.push_back(key);
    slots.push_back(slot);
  }
  void load(CUmodule *unit, const char *ptx) {
    cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()); // expect: cuda-jit-error-log -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: 'cuModuleLoadDataEx' is given no error log, so a failed compilation cannot say why; pass CU_JIT_ERROR_LOG_BUFFER and its size [cuda-jit-error-log]
  }
};

void onHeap(CUmodule *unit, const char *ptx, unsigned level) {
  auto options = std::make_unique<Options>();
  options->add(CU_JIT_OPTIMIZATION_LEVEL, &level); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:43: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:16: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-10]]:5: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  options->add(CU_JIT_OPTIMIZATION_LEVEL, reinterpret_cast<void *>(static_cast<uintptr_t>(level)));
  options->add(CU_JIT_LOG_VERBOSE, (void *)1);
  options->load(unit, ptx);
}

void ofCaller(CUmodule *unit, const char *ptx, Options &options, unsigned limit) {
  if (limit)
    options.add(CU_JIT_MAX_REGISTERS, &limit); // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:39: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:17: note: the key is given here
    // CHECK-MESSAGES: [[@LINE-23]]:5: note: the options go to 'cuModuleLoadDataEx' here
    // CHECK-MESSAGES: safe fix: pass the number itself
    // CHECK-FIXES: replace [[@LINE-5]]
    // CHECK-FIXES: |    options.add(CU_JIT_MAX_REGISTERS, reinterpret_cast<void *>(static_cast<uintptr_t>(limit)));
  options.load(unit, ptx);
}

void keyAddedByCaller(CUmodule *unit, const char *ptx, Options &options, char *why) {
  options.slots.push_back(why);
  options.add(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, (void *)256);
  options.load(unit, ptx);
}

void takenBack(CUmodule *unit, const char *ptx, Options &options, unsigned limit) {
  options.add(CU_JIT_MAX_REGISTERS, &limit);
  options.slots.pop_back();
  options.keys.pop_back();
  options.load(unit, ptx);
}

void overwritten(CUmodule *unit, const char *ptx, Options &options, unsigned limit) {
  options.add(CU_JIT_MAX_REGISTERS, &limit);
  options.slots.back() = (void *)32;
  options.load(unit, ptx);
}

static void load(CUmodule *unit, const char *ptx, std::span<CUjit_option> keys,
                 std::span<void *> slots) {
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data()))
    std::fputs((char *)slots[0], stderr);
}

#define LOG_KEYS CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

void inSpans(CUmodule *unit, const char *ptx, unsigned level) {
  char why[256] = "";
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  std::vector<void *> slots{why, (void *)sizeof why, &level}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:54: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-12]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  std::vector<void *> slots{why, (void *)sizeof why, reinterpret_cast<void *>(static_cast<uintptr_t>(level))};
  load(unit, ptx, {keys, 3}, slots);
}

void filledThroughSpan(CUmodule *unit, const char *ptx) {
  char why[256] = "";
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  void *slots[3];
  const std::span<void *> view(slots);
  std::ranges::fill(view, nullptr);
  view[0] = why;
  view.subspan(1)[0] = (void *)sizeof why;
  load(unit, ptx, keys, view);
}

void invoked(CUmodule *unit, const char *ptx, unsigned level) {
  char why[256] = "";
  CUjit_option keys[] = {LOG_KEYS, CU_JIT_OPTIMIZATION_LEVEL};
  void *slots[] = {why, (void *)sizeof why, &level}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:45: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:36: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+4]]:19: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  void *slots[] = {why, (void *)sizeof why, reinterpret_cast<void *>(static_cast<uintptr_t>(level))};
  if (std::invoke(cuModuleLoadDataEx, unit, ptx, 3, keys, slots))
    std::fputs(why, stderr);
}
