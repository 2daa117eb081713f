// A grid-stride loop counts in int up to a bound of type int64_t.
// archs: 90
#include <cstdint>

__global__ void markAll(uint8_t* mask, int64_t numel) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < numel; i += blockDim.x * gridDim.x) { // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:55: warning: this loop counts in 32 bits up to a 64-bit limit, and overflows before it reaches 17179869184 [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+10]]:3: note: with 1024 blocks of 512 threads and numel = 17179869184, as launched here
  // CHECK-MESSAGES: unsafe fix: count in 64 bits
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  for (int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; i < numel; i += blockDim.x * gridDim.x) {
    mask[i] |= 1;
  }
}

void markTensor(uint8_t* mask, int64_t numel, cudaStream_t stream) {
  constexpr int kBlocks = 1024, kThreads = 512;
  markAll<<<kBlocks, kThreads, 0, stream>>>(mask, numel);
}
