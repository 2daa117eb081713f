// The condition around a full-mask shuffle differs between warps but never within one.
// archs: 90
template <int WARPS>
__global__ void rowSums(const float* m, float* sums, int rows, int cols) {
  const int lane = threadIdx.x % 32;
  for (int r = blockIdx.x * WARPS + threadIdx.x / 32; r < rows; r += gridDim.x * WARPS) {
    float s = 0.f;
    for (int c = lane; c < cols; c += 32) s += m[r * cols + c];
    for (int d = 16; d > 0; d >>= 1) s += __shfl_down_sync(0xffffffff, s, d);
    if (lane == 0) sums[r] = s;
  }
}

void sumRows(const float* m, float* sums, int rows, int cols) { rowSums<4><<<2, 128>>>(m, sums, rows, cols); }
