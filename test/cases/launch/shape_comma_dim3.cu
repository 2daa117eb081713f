// The comma operator makes the block 16 by 1, so most rows are never visited.
// archs: 80
#include <cuda_runtime.h>

__global__ void invert(unsigned char* pixels, int side) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col < side && row < side) pixels[size_t(row) * side + col] ^= 0xff;
}

void invert_thumbnail(unsigned char* pixels) {
  constexpr int side = 256;
  dim3 block = (16, 16); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:16: error: this is the comma operator: the dim3 gets the last value as its x, and 1 as its y and z [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: it is launched here
  // CHECK-MESSAGES: unsafe fix: construct a dim3 from all of them
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  dim3 block = dim3(16, 16);
  dim3 grid(side / 16, side / 16);
  invert<<<grid, block>>>(pixels, side);
}
