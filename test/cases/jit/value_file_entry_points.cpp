// The entry points that take a file name, and an address hidden in an integer.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cstdint>

void addFile(CUlinkState job, const char *path, unsigned cap) {
  CUjit_option key = CU_JIT_MAX_REGISTERS;
  const std::uintptr_t raw = reinterpret_cast<std::uintptr_t>(&cap);
  void *slot = reinterpret_cast<void *>(raw); // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:16: error: 'CU_JIT_MAX_REGISTERS' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-4]]:22: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+2]]:3: note: the options go to 'cuLinkAddFile' here
  // CHECK-MESSAGES: [[@LINE-4]]:16: note: once the number is final, store it as (void *)(uintptr_t)number
  cuLinkAddFile(job, CU_JIT_INPUT_PTX, path, 1, &key, &slot);
}

CUresult openFile(CUlibrary *lib, const char *path, char *why, std::size_t room) {
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER};
  void *slots[] = {
      why, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-4]]:26: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+7]]:10: note: the options go to 'cuLibraryLoadFromFile' here
      // CHECK-MESSAGES: [[@LINE-4]]:7: note: the buffer and its size are swapped; give each to its own key
      (void *)room, // expect: cuda-jit-option-value -
      // CHECK-MESSAGES: [[@LINE-1]]:7: error: 'CU_JIT_ERROR_LOG_BUFFER' takes a pointer to a buffer, but is given a number; the driver writes the log to that address [cuda-jit-option-value]
      // CHECK-MESSAGES: [[@LINE-9]]:62: note: the key is given here
      // CHECK-MESSAGES: [[@LINE+2]]:10: note: the options go to 'cuLibraryLoadFromFile' here
  };
  return cuLibraryLoadFromFile(lib, path, keys, slots, 2, nullptr, nullptr, 0);
}

cudaError_t openFile(cudaLibrary_t *lib, const char *path, char *why, unsigned room) {
  cudaJitOption keys[] = {cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes};
  void *slots[] = {why, (void *)(std::size_t)&room}; // expect: cuda-jit-option-value -
  // CHECK-MESSAGES: [[@LINE-1]]:25: error: 'cudaJitErrorLogBufferSizeBytes' takes the number itself, cast to 'void *', but is given a pointer; the driver uses the address as the number [cuda-jit-option-value]
  // CHECK-MESSAGES: [[@LINE-3]]:50: note: the key is given here
  // CHECK-MESSAGES: [[@LINE+4]]:10: note: the options go to 'cudaLibraryLoadFromFile' here
  // CHECK-MESSAGES: safe fix: pass the number itself
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  void *slots[] = {why, reinterpret_cast<void *>(static_cast<uintptr_t>(room))};
  return cudaLibraryLoadFromFile(lib, path, keys, slots, 2, nullptr, nullptr, 0);
}
