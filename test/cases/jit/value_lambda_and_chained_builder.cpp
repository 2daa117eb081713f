// A lambda and a chained builder append the entries.
#include <cuda.h>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

void loadByLambda(CUmodule *unit, const char *ptx, unsigned cap) {
  std::string why(1024, '\0');
  CUjit_option keys[8];
  void *slots[8];
  unsigned used = 0;
  auto add = [&](CUjit_option key, auto item) {
    keys[used] = key;
    slots[used++] = (void *)item;
  };
  add(CU_JIT_ERROR_LOG_BUFFER, why.data());
  add(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, why.size());
  add(CU_JIT_INFO_LOG_BUFFER, &why); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:31: error: 'CU_JIT_INFO_LOG_BUFFER' takes a pointer to a buffer, but is given the address of a container; the driver writes the log over the container itself, so pass its data() [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:7: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+9]]:7: note: the options go to 'cuModuleLoadDataEx' here
  add(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, why.size());
  add(CU_JIT_MAX_REGISTERS, &cap); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:29: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:7: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+4]]:7: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  add(CU_JIT_MAX_REGISTERS, reinterpret_cast<void *>(static_cast<uintptr_t>(cap)));
  if (cuModuleLoadDataEx(unit, ptx, used, keys, slots))
    std::fputs(why.c_str(), stderr);
}

class Builder {
  std::vector<CUjit_option> keys_;
  std::vector<void *> slots_;
  std::vector<char> why_ = std::vector<char>(1024);

public:
  Builder() { with(CU_JIT_ERROR_LOG_BUFFER, why_.data()).with(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, why_.size()); }
  template <class T> Builder &with(CUjit_option key, const T &item) {
    keys_.push_back(key);
    slots_.push_back((void *)item);
    return *this;
  }
  Builder &level(std::uintptr_t n) { return with(CU_JIT_OPTIMIZATION_LEVEL, n); }
  void load(CUmodule *unit, const char *ptx) {
    if (cuModuleLoadDataEx(unit, ptx, keys_.size(), keys_.data(), slots_.data()))
      std::fputs(why_.data(), stderr);
  }
};

static Builder verbose(int *flag) {
  Builder made;
  made.with(CU_JIT_LOG_VERBOSE, flag); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:33: error: 'CU_JIT_LOG_VERBOSE' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-2]]:13: note: the key is given here
  // CHECK-MESSAGES: [[@LINE-10]]:9: note: the options go to 'cuModuleLoadDataEx' here
  // CHECK-MESSAGES: unsafe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  made.with(CU_JIT_LOG_VERBOSE, reinterpret_cast<void *>(static_cast<uintptr_t>(*flag)));
  return made;
}

void loadByBuilder(CUmodule *unit, const char *ptx, int flag) {
  Builder options = verbose(&flag);
  options.with(CU_JIT_GENERATE_LINE_INFO, 1L)
      .level(9) // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:14: error: 'CU_JIT_OPTIMIZATION_LEVEL' takes 0 to 4, but is given 9 [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-24]]:50: note: the key is given here
      // CHECK-MESSAGES: [[@LINE-23]]:9: note: the options go to 'cuModuleLoadDataEx' here
      .load(unit, ptx);
}
