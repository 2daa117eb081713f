// The constructor fills the arrays, and nothing in this file calls load().
#include <cuda.h>
#include <stdexcept>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdint.h>

class Loader {
  char why_[1024] = {};
  unsigned room_ = sizeof why_;
  CUjit_option keys_[2] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots_[2];

public:
  Loader() {
    slots_[0] = why_;
    slots_[1] = &room_; // expect: cuda-jit-option-value -
    // CHECK-MESSAGES: [[@LINE-1]]:17: error: 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
    // CHECK-MESSAGES: [[@LINE-8]]:53: note: the key is given here
    // CHECK-MESSAGES: [[@LINE+7]]:9: note: the options go to 'cuModuleLoadDataEx' here
    // CHECK-MESSAGES: unsafe fix: pass the number itself
    // CHECK-FIXES: replace [[@LINE-5]]
    // CHECK-FIXES: |    slots_[1] = reinterpret_cast<void *>(static_cast<uintptr_t>(room_));
  }
  CUmodule load(const char *ptx) {
    CUmodule unit;
    if (cuModuleLoadDataEx(&unit, ptx, 2, keys_, slots_))
      throw std::runtime_error(why_);
    return unit;
  }
};
