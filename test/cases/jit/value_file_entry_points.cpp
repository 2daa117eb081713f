// The entry points that take a file name, and an address hidden in an integer.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cstdint>

void addFile(CUlinkState job, const char *path, unsigned cap) {
  CUjit_option key = CU_JIT_MAX_REGISTERS;
  const std::uintptr_t raw = reinterpret_cast<std::uintptr_t>(&cap);
  void *slot = reinterpret_cast<void *>(raw); // expect: cuda-jit-option-value -
  cuLinkAddFile(job, CU_JIT_INPUT_PTX, path, 1, &key, &slot);
}

CUresult openFile(CUlibrary *lib, const char *path, char *why, std::size_t room) {
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER};
  void *slots[] = {
      why, // expect: cuda-jit-option-value -
      (void *)room, // expect: cuda-jit-option-value -
  };
  return cuLibraryLoadFromFile(lib, path, keys, slots, 2, nullptr, nullptr, 0);
}

cudaError_t openFile(cudaLibrary_t *lib, const char *path, char *why, unsigned room) {
  cudaJitOption keys[] = {cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes};
  void *slots[] = {why, (void *)(std::size_t)&room}; // expect: cuda-jit-option-value -
  return cudaLibraryLoadFromFile(lib, path, keys, slots, 2, nullptr, nullptr, 0);
}
