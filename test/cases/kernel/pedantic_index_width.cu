// Only the product in 32 bits that depends on a size is reported.
// archs: 90
// options: --checks=cuda-pedantic-index-width
__global__ void rows(float *m, float *wide, float *each, int width) {
  m[blockIdx.x * width + threadIdx.x] = 0; // expect: cuda-pedantic-index-width 90
  // CHECK-MESSAGES: [[@LINE-1]]:5: warning: this offset into global memory is computed in 32 bits, which overflows on a large buffer [cuda-pedantic-index-width]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: it is used here
  wide[static_cast<size_t>(blockIdx.x) * width] = 0;
  each[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
