// The row count is clamped to the limit of y, and the kernel strides over the rest.
// archs: 80
#include <algorithm>
#include <cuda_runtime.h>

static unsigned fit_axis(long long wanted) { return unsigned(std::min(wanted, 65535LL)); }

__global__ void halve_rows(float* m, long long rows, int cols) {
  for (long long r = blockIdx.y; r < rows; r += gridDim.y)
    for (int c = threadIdx.x; c < cols; c += blockDim.x) m[r * cols + c] *= 0.5f;
}

void halve(float* m, long long rows, int cols, cudaStream_t stream) {
  if (rows <= 0) return;
  halve_rows<<<dim3(1, fit_axis(rows)), 64, 0, stream>>>(m, rows, cols);
}
