// The block number is shifted in 32 bits.
// archs: 90
#include <cstdint>
__global__ void k(char* a, uint64_t n) {
  uint64_t base = blockIdx.x << 16; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:19: warning: this product is computed in 32 bits and only then widened; for thread 255 of block 262143 it is 262143 << 16, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+6]]:31: note: with 262144 blocks of 256 threads and n = 17179869184, as launched here
  // CHECK-MESSAGES: safe fix: widen before multiplying
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  uint64_t base = static_cast<uint64_t>(blockIdx.x) << 16;
  for (int j = threadIdx.x; j < 65536; j += blockDim.x) if (base + j < n) a[base + j] = 0;
}
void f(char* a, uint64_t n) { k<<<(n + 65535) >> 16, 256>>>(a, n); }
