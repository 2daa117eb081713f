// In a template with no instance, an initialiser in parentheses has no type.
// archs: 90
template <typename T, typename Pair>
__global__ void clear_rows(T *matrix, int width) {
  const T zero(0);
  const Pair place(blockIdx.x, blockIdx.y);
  const T row(blockIdx.x);
  const size_t offset = blockIdx.x * width; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:25: warning: this product is computed in 32 bits and only then widened; for thread 255 of block (262143, 65534) it is 262143 * 67108864, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE-6]]:17: note: with 262144 by 65535 blocks of 256 threads and width = 67108864, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: widen before multiplying
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const size_t offset = static_cast<size_t>(blockIdx.x) * width;
  matrix[offset + threadIdx.x] = zero + row + place.first;
}
