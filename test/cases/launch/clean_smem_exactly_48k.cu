// Exactly 48 KiB, spelt with a literal element size, needs no opt-in.
// archs: 80
#include <cuda_runtime.h>

#define CELLS 12288

__global__ void smooth_cells(float* cells) {
  extern __shared__ float before[];
  for (int i = threadIdx.x; i < CELLS; i += blockDim.x) before[i] = cells[i];
  __syncthreads();
  for (int i = threadIdx.x; i < CELLS; i += blockDim.x) cells[i] = before[i] + before[(i + 1) % CELLS];
}

void smooth(float* cells) {
  smooth_cells<<<1, 384, CELLS * 4>>>(cells);
}
