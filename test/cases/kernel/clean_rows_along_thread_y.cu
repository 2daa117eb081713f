// A one-dimensional grid gives each block blockDim.y rows, so blockIdx.x times blockDim.y is meant.
// archs: 90
__global__ void scaleRows(float* m, const float* factor, int rows, int cols) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) m[row * cols + c] *= factor[row];
}

void scale(float* m, const float* factor, int rows, int cols) {
  const dim3 block(32, 4);
  const dim3 grid((rows + block.y - 1) / block.y);
  scaleRows<<<grid, block>>>(m, factor, rows, cols);
}
