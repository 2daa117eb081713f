// With no launch, a size that is a parameter can be large.
// archs: 90
#include <cstdint>
__global__ void k(float* a, int w) {
  const int row = blockIdx.x;
  const int64_t o = row * w; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:21: warning: this product is computed in 32 bits and only then widened; for thread 255 of block 262143 it is 262143 * 67108864, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE-4]]:17: note: with 262144 blocks of 256 threads and w = 67108864, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: widen before multiplying
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const int64_t o = static_cast<int64_t>(row) * w;
  for (int c = threadIdx.x; c < w; c += blockDim.x) a[o + c] = 0;
}
