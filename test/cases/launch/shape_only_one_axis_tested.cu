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

bool is_packed(const float* cells);
int rows_of(const float* cells);

// An unseen function may bound a size that it gives, but not one that it only chooses.
void negate_packed(float* cells, int rows, int packed_rows, int slices, cudaStream_t stream) {
  if (slices > 65535) return;
  negate_cells<<<dim3(2, rows_of(cells), slices), 64, 0, stream>>>(cells, 128);
  negate_cells<<<dim3(2, is_packed(cells) ? packed_rows : rows, slices), 64, 0, stream>>>(cells, 128); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's z is tested against the limit of 65535, but its y is not, and the launch is refused above that [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-4]]:7: note: the test is here
}
