// Static arrays are fine in code that runs once, and only there.
#include <cuda.h>
#include <pthread.h>
#include <cstdio>
#include <memory>
#include <mutex>

extern CUmodule unit;
extern const char *ptx;

#define ARRAYS \
  static char why[256]; \
  static CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES}; \
  static void *slots[] = {why, (void *)sizeof why}
#define LOAD ARRAYS; if (cuModuleLoadDataEx(&unit, ptx, 2, keys, slots)) std::fputs(why, stderr)

static void underCallOnce() { LOAD; }
static void helper() { LOAD; }
static void underPthreadOnce() { helper(); }
static int forLocal() { LOAD; return 0; }
static int forGlobal() { LOAD; return 0; }
static void inLambda() { LOAD; }
__attribute__((constructor)) static void atStart() { LOAD; }
struct Single {
  Single() { LOAD; }
};
struct Made {
  Made() { LOAD; }
};

namespace jit {
int ready = forGlobal();
}

void prepare() {
  static std::once_flag flag;
  std::call_once(flag, underCallOnce);
  static pthread_once_t control = PTHREAD_ONCE_INIT;
  pthread_once(&control, &underPthreadOnce);
  static int first = forLocal();
  static int second = [] { return inLambda(), 0; }();
  static Single single;
  static auto made = std::make_unique<Made>();
}

void inInitialiser() {
  ARRAYS;
  static CUresult status = cuModuleLoadDataEx(&unit, ptx, 2, keys, slots);
  std::fputs(why, stderr);
}

static void alsoCalled() { LOAD; } // expect: cuda-jit-option-arrays -
// CHECK-MESSAGES: [[@LINE-1]]:28: error: 'cuModuleLoadDataEx' overwrites 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' with the length of its log, and 'slots' is static, so the next call gets that length as the size; set it before each call [cuda-jit-option-arrays]
// CHECK-MESSAGES: [[@LINE-2]]:28: note: the size is set only once, here
static void inTable() { LOAD; } // expect: cuda-jit-option-arrays -
// CHECK-MESSAGES: [[@LINE-1]]:25: error: 'cuModuleLoadDataEx' overwrites 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' with the length of its log, and 'slots' is static, so the next call gets that length as the size; set it before each call [cuda-jit-option-arrays]
// CHECK-MESSAGES: [[@LINE-2]]:25: note: the size is set only once, here
static int perThread() { LOAD; return 0; } // expect: cuda-jit-option-arrays -
// CHECK-MESSAGES: [[@LINE-1]]:26: error: 'cuModuleLoadDataEx' overwrites 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' with the length of its log, and 'slots' is static, so the next call gets that length as the size; set it before each call [cuda-jit-option-arrays]
// CHECK-MESSAGES: [[@LINE-2]]:26: note: the size is set only once, here

void (*hooks[])() = {inTable};

void reload() {
  static std::once_flag flag;
  std::call_once(flag, alsoCalled);
  alsoCalled();
  thread_local int ready = perThread();
}
