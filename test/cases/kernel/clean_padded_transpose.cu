// A padded transpose has its barrier and swaps the block's axes on purpose for the output.
// archs: 90
template <int EDGE>
__global__ void transposeTiles(const float* a, float* at, int rows, int cols) {
  __shared__ float tile[EDGE][EDGE + 1];
  const int c = blockIdx.x * blockDim.x + threadIdx.x;
  const int r = blockIdx.y * blockDim.y + threadIdx.y;
  if (r < rows && c < cols) tile[threadIdx.y][threadIdx.x] = a[r * cols + c];
  __syncthreads();
  const int outCol = blockIdx.y * blockDim.y + threadIdx.x;
  const int outRow = blockIdx.x * blockDim.x + threadIdx.y;
  if (outRow < cols && outCol < rows) at[outRow * rows + outCol] = tile[threadIdx.x][threadIdx.y];
}

void transpose(const float* a, float* at) {
  const int rows = 50, cols = 70;
  transposeTiles<16><<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(a, at, rows, cols);
}
