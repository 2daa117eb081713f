// Thousands of paths lead to the call, and one entry on half of them is wrong.
#include <cuda.h>
#include <cstdio>
#include <vector>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

bool enabled(int feature);
void trace(int event);
#define OPTIONAL(n, key) if (enabled(n)) { keys.push_back(key); slots.push_back((void *)1); }
#define NOISE(n) if (enabled(n)) { trace(n); total += n; } else { total *= 3; }

int loadAnyhow(CUmodule *unit, const char *ptx, unsigned cap) {
  char why[1024] = {};
  int total = 0;
  std::vector<CUjit_option> keys{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::vector<void *> slots{why, (void *)sizeof why};
  NOISE(20) NOISE(21) NOISE(22) NOISE(23) NOISE(24) NOISE(25) NOISE(26) NOISE(27)
  OPTIONAL(1, CU_JIT_LOG_VERBOSE) OPTIONAL(2, CU_JIT_GENERATE_LINE_INFO) OPTIONAL(3, CU_JIT_FTZ)
  if (cap) {
    keys.push_back(CU_JIT_MAX_REGISTERS);
    slots.push_back(&cap); // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:21: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-3]]:20: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+10]]:7: note: the options go to 'cuModuleLoadDataEx' here
    // CHECK-MESSAGES: safe fix: pass the number itself
    // CHECK-FIXES: replace [[@LINE-5]]
    // CHECK-FIXES: |    slots.push_back(reinterpret_cast<void *>(static_cast<uintptr_t>(cap)));
  }
  for (int round = 0; round < 1000; ++round)
    total += round;
  OPTIONAL(4, CU_JIT_FMA) OPTIONAL(5, CU_JIT_PREC_DIV) OPTIONAL(6, CU_JIT_PREC_SQRT)
  OPTIONAL(7, CU_JIT_LTO) OPTIONAL(8, CU_JIT_CACHE_MODE) OPTIONAL(9, CU_JIT_SPLIT_COMPILE)
  NOISE(30) NOISE(31) NOISE(32) NOISE(33) NOISE(34) NOISE(35) NOISE(36) NOISE(37)
  if (cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data())) // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:7: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+7]]:5: note: the failure path leaves here, log unread
  // CHECK-MESSAGES: safe fix: print the error log on failure
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const auto jitStatus = cuModuleLoadDataEx(unit, ptx, keys.size(), keys.data(), slots.data());
  // CHECK-FIXES: |  if (jitStatus != CUDA_SUCCESS)
  // CHECK-FIXES: |    fprintf(stderr, "%s\n", why);
  // CHECK-FIXES: |  if (jitStatus)
    return -1;
  return total;
}
