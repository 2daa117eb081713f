// Managed memory may be used by both sides, and is released with cudaFree.
// archs: 80
#include <cuda_runtime.h>

__global__ void count_zeros(const int* v, int n, int* zeros) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    if (v[i] == 0) atomicAdd(zeros, 1);
}

int zeros_in(const int* v, int n) {
  int* d_zeros = nullptr;
  if (cudaMallocManaged(&d_zeros, sizeof(int)) != cudaSuccess) return -1;
  *d_zeros = 0;
  count_zeros<<<1, 256>>>(v, n, d_zeros);
  cudaDeviceSynchronize();
  const int zeros = d_zeros[0];
  cudaFree(d_zeros);
  return zeros;
}
