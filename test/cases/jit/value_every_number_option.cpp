// Each option that takes a number is given an address.
#include <cuda.h>
#include <cstdio>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

void loadAll(CUmodule *unit, const char *ptx, unsigned n) {
  char why[1024] = {};
  const struct {
    CUjit_option key;
    void *item;
  } table[] = {
      {CU_JIT_ERROR_LOG_BUFFER, why},
      {CU_JIT_MAX_REGISTERS, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:30: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+186]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_MAX_REGISTERS, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_THREADS_PER_BLOCK, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:34: error: 'CU_JIT_THREADS_PER_BLOCK' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+179]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_THREADS_PER_BLOCK, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_WALL_TIME, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_WALL_TIME' is given a pointer, but the driver writes the time into the slot itself; what it points to is never written [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+172]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: [[@LINE-4]]:26: note: leave the slot null, and memcpy the float out of it after the call
      {CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:43: error: 'CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+167]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:44: error: 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+160]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_OPTIMIZATION_LEVEL, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:35: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+153]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_OPTIMIZATION_LEVEL, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_TARGET, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:23: error: 'CU_JIT_TARGET' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+146]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_TARGET, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_FALLBACK_STRATEGY, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:34: error: 'CU_JIT_FALLBACK_STRATEGY' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+139]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_FALLBACK_STRATEGY, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_GENERATE_DEBUG_INFO, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:36: error: 'CU_JIT_GENERATE_DEBUG_INFO' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+132]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_GENERATE_DEBUG_INFO, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_LOG_VERBOSE, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:28: error: 'CU_JIT_LOG_VERBOSE' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+125]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_LOG_VERBOSE, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_GENERATE_LINE_INFO, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:35: error: 'CU_JIT_GENERATE_LINE_INFO' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+118]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_GENERATE_LINE_INFO, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_CACHE_MODE, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:27: error: 'CU_JIT_CACHE_MODE' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+111]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_CACHE_MODE, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_GLOBAL_SYMBOL_COUNT, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:36: error: 'CU_JIT_GLOBAL_SYMBOL_COUNT' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+104]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_GLOBAL_SYMBOL_COUNT, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_LTO, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'CU_JIT_LTO' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+97]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_LTO, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_FTZ, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'CU_JIT_FTZ' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+90]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_FTZ, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_PREC_DIV, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:25: error: 'CU_JIT_PREC_DIV' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+83]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_PREC_DIV, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_PREC_SQRT, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:26: error: 'CU_JIT_PREC_SQRT' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+76]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_PREC_SQRT, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_FMA, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'CU_JIT_FMA' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+69]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_FMA, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_REFERENCED_KERNEL_COUNT, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:40: error: 'CU_JIT_REFERENCED_KERNEL_COUNT' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+62]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_REFERENCED_KERNEL_COUNT, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_REFERENCED_VARIABLE_COUNT, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:42: error: 'CU_JIT_REFERENCED_VARIABLE_COUNT' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+55]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_REFERENCED_VARIABLE_COUNT, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:49: error: 'CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+48]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_POSITION_INDEPENDENT_CODE, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:42: error: 'CU_JIT_POSITION_INDEPENDENT_CODE' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+41]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_POSITION_INDEPENDENT_CODE, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_MIN_CTA_PER_SM, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_MIN_CTA_PER_SM' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+34]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_MIN_CTA_PER_SM, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_MAX_THREADS_PER_BLOCK, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:38: error: 'CU_JIT_MAX_THREADS_PER_BLOCK' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+27]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_MAX_THREADS_PER_BLOCK, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_OVERRIDE_DIRECTIVE_VALUES, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:42: error: 'CU_JIT_OVERRIDE_DIRECTIVE_VALUES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+20]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_OVERRIDE_DIRECTIVE_VALUES, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_SPLIT_COMPILE, &n}, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:30: error: 'CU_JIT_SPLIT_COMPILE' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-2]]:8: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+13]]:7: note: the options go to 'cuModuleLoadDataEx' here
      // CHECK-MESSAGES: safe fix: pass the number itself
      // CHECK-FIXES: replace [[@LINE-5]]
      // CHECK-FIXES: |      {CU_JIT_SPLIT_COMPILE, reinterpret_cast<void *>(static_cast<uintptr_t>(n))},
      {CU_JIT_TARGET_FROM_CUCONTEXT, &n},
  };
  constexpr unsigned total = sizeof table / sizeof table[0];
  CUjit_option keys[total];
  void *slots[total];
  for (unsigned i = 0; i < total; ++i) {
    keys[i] = table[i].key;
    slots[i] = table[i].item;
  }
  if (cuModuleLoadDataEx(unit, ptx, total, keys, slots)) // expect: cuda-jit-option-arrays -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'cuModuleLoadDataEx' is given 'CU_JIT_THREADS_PER_BLOCK' and 'CU_JIT_TARGET', which cannot be combined [cuda-jit-option-arrays]
  // CHECK-MESSAGES: [[@LINE-184]]:8: note: the key is given here
    std::fputs(why, stderr);
}
