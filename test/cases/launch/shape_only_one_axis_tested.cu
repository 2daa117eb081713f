// The grid's y is tested against the limit, but its z is just as unbounded and is not.
// archs: 80
#include <cuda_runtime.h>

__global__ void negate_cells(float* cells, int cols) {
  size_t line = size_t(blockIdx.z) * gridDim.y + blockIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col < cols) cells[line * cols + col] = -cells[line * cols + col];
}

bool negate_volume(float* cells, int cols, int rows, int slices, cudaStream_t stream) {
  if (cols <= 0 || rows <= 0 || slices <= 0) return true;
  dim3 grid((cols + 63) / 64, rows, slices);
  if (grid.y > 65535) return false;
  negate_cells<<<grid, 64, 0, stream>>>(cells, cols); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's y is tested against the limit of 65535, but its z is not, and the launch is refused above that [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-4]]:8: note: 'grid' is declared here
  // CHECK-MESSAGES: [[@LINE-4]]:7: note: the test is here
  return true;
}
