// The constructor fills the arrays, and nothing in this file calls load().
#include <cuda.h>
#include <stdexcept>

class Loader {
  char why_[1024] = {};
  unsigned room_ = sizeof why_;
  CUjit_option keys_[2] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *slots_[2];

public:
  Loader() {
    slots_[0] = why_;
    slots_[1] = &room_; // expect: cuda-jit-option-value -
  }
  CUmodule load(const char *ptx) {
    CUmodule unit;
    if (cuModuleLoadDataEx(&unit, ptx, 2, keys_, slots_))
      throw std::runtime_error(why_);
    return unit;
  }
};
