// A value reaches a load through code that a call runs without naming it.
#include <cuda.h>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#define LOAD(level)                                                                        \
  {                                                                                        \
    char why[256] = "";                                                                    \
    CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,    \
                           CU_JIT_OPTIMIZATION_LEVEL};                                     \
    void *slots[] = {why, (void *)sizeof why, (void *)(size_t)(level)};                    \
    if (cuModuleLoadDataEx(&unit, ptx, 3, keys, slots))                                    \
      puts(why);                                                                           \
  }
extern CUmodule unit;
extern const char *ptx;

void once() {
  static std::once_flag flag;
  int level = 5;
  std::call_once(flag, [&] { LOAD(level) }); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:30: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 5 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:30: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:30: note: the options go to 'cuModuleLoadDataEx' here
}

void each(int *begin, int *end) {
  int level = 6;
  std::for_each(begin, end, [&](int) { LOAD(level) }); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:40: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 6 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:40: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:40: note: the options go to 'cuModuleLoadDataEx' here
  level = 3;
}

void threaded() {
  int level = 7;
  std::thread([=] { LOAD(level) }).join(); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:21: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 7 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:21: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:21: note: the options go to 'cuModuleLoadDataEx' here
}

void wrapped() {
  int level = 8;
  std::function<void()> task = [=] { LOAD(level) }; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:38: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 8 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:38: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:38: note: the options go to 'cuModuleLoadDataEx' here
  task();
}

struct Loader {
  virtual int level() { return 4; }
  void load() { LOAD(level()) } // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:17: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 9 [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:17: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-3]]:17: note: the options go to 'cuModuleLoadDataEx' here
};
struct Eager : Loader {
  int level() override { return 9; }
};
void overridden() {
  Eager loader;
  loader.load();
}

static void withDefault(int level = 10) { LOAD(level) } // expect: cuda-jit-option-value -
// CHECK-MESSAGES: [[@LINE-1]]:37: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 10 [cuda-jit-option-value]
// CHECK-MESSAGES: [[@LINE-2]]:43: note: the key is given here
// CHECK-MESSAGES: [[@LINE-3]]:43: note: the options go to 'cuModuleLoadDataEx' here
void defaulted() { withDefault(); }

struct Module {
  explicit Module(int level) { LOAD(level) }
};
void made() { auto module = std::make_unique<Module>(11); } // expect: cuda-jit-option-value -
// CHECK-MESSAGES: [[@LINE-1]]:54: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 11 [cuda-jit-option-value]
// CHECK-MESSAGES: [[@LINE-4]]:32: note: the key is given here
// CHECK-MESSAGES: [[@LINE-5]]:32: note: the options go to 'cuModuleLoadDataEx' here

struct Builtin {
  explicit Builtin(int level) { LOAD(level) }
};
Builtin builtin(12); // expect: cuda-jit-option-value -
// CHECK-MESSAGES: [[@LINE-1]]:17: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 12 [cuda-jit-option-value]
// CHECK-MESSAGES: [[@LINE-4]]:33: note: the key is given here
// CHECK-MESSAGES: [[@LINE-5]]:33: note: the options go to 'cuModuleLoadDataEx' here

// The file calls neither, but one fills what the other reads.
struct TwoSteps {
  char why[256];
  CUjit_option keys[3];
  void *slots[3];
  void init() {
    keys[0] = CU_JIT_ERROR_LOG_BUFFER, slots[0] = why;
    keys[1] = CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, slots[1] = (void *)sizeof why;
    keys[2] = CU_JIT_OPTIMIZATION_LEVEL, slots[2] = (void *)13; // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:53: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 13 [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-2]]:15: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+3]]:9: note: the options go to 'cuModuleLoadDataEx' here
  }
  void load() {
    if (cuModuleLoadDataEx(&unit, ptx, 3, keys, slots))
      puts(why);
  }
};
