// The grid is rounded up to whole blocks and the kernel never tests its index.
// archs: 90
#include <cstdint>

#define DIV_UP(a, b) (((a) + (b) - 1) / (b))

__global__ void widen(const int8_t* __restrict__ q, float* __restrict__ out, float step) {
  const int e = blockIdx.x * blockDim.x + threadIdx.x;
  out[e] = step * q[e]; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:19: error: thread 511 of block 1 reads 'q[1023]' past the end: the grid is rounded up in x, and the kernel does not test that index [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 2 blocks of 512 threads, as launched here
}

void widen_tensor(const int8_t* q, float* out, float step, int elements) {
  const int blocks = DIV_UP(elements, 512);
  widen<<<blocks, 512>>>(q, out, step);
}
