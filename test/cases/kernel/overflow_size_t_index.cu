// A size_t index is computed from the block's number in 32 bits and only then widened.
// archs: 90
#include <cstddef>

__global__ void fillBytes(unsigned char* buffer, unsigned char value, size_t length) {
  const size_t at = blockIdx.x * blockDim.x + threadIdx.x; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:21: warning: this product is computed in 32 bits and only then widened; for thread 1023 of block 16777215 it is 16777215 * 1024, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+9]]:3: note: with 16777216 blocks of 1024 threads and value = 64, length = 17179869184, as launched here
  // CHECK-MESSAGES: safe fix: widen before multiplying
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const size_t at = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (at < length) buffer[at] = value;
}

void fill(unsigned char* buffer, unsigned char value, size_t length) {
  const unsigned blocks = static_cast<unsigned>((length + 1023) / 1024);
  fillBytes<<<blocks, 1024>>>(buffer, value, length);
}
