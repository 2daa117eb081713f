// An int64_t row offset is the product of two ints, one of them the block's number.
// archs: 90
#include <cstdint>

template <typename T>
__global__ void set_rows(T* matrix, T value, int width) {
  const int row = blockIdx.x;
  const int64_t offset = row * width; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:26: warning: this product is computed in 32 bits and only then widened; for thread 255 of block 131071 it is 131071 * 131072, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+8]]:3: note: with 131072 blocks of 256 threads and value = 64, width = 131072, as launched here
  // CHECK-MESSAGES: safe fix: widen before multiplying
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const int64_t offset = static_cast<int64_t>(row) * width;
  for (int c = threadIdx.x; c < width; c += blockDim.x) matrix[offset + c] = value;
}

void set_matrix(uint8_t* matrix, uint8_t value, int height, int width) {
  set_rows<uint8_t><<<height, 256>>>(matrix, value, width);
}
