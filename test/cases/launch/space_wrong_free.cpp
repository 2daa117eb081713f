// Pinned memory from cudaMallocHost is given back with free.
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

cudaError_t send_staged(void* target, const void* message, size_t bytes) {
  void* staging = nullptr;
  cudaError_t status = cudaMallocHost(&staging, bytes);
  if (status != cudaSuccess) return status;
  std::memcpy(staging, message, bytes);
  status = cudaMemcpy(target, staging, bytes, cudaMemcpyHostToDevice);
  std::free(staging); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'free' cannot release pinned host memory, and may crash [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-6]]:24: note: it is allocated here
  // CHECK-MESSAGES: unsafe fix: call cudaFreeHost
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaFreeHost(staging);
  return status;
}
