// A table is built on the default stream on purpose, and waited for before the given stream reads it.
// archs: 80
#include <cuda_runtime.h>

__global__ void build_squares(int* table) { table[threadIdx.x] = threadIdx.x * threadIdx.x; }

__global__ void look_up(const int* table, int* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = table[v[i] & 255];
}

void square_codes(int* v, int n, cudaStream_t stream) {
  static int* table = nullptr;
  if (!table) {
    cudaMalloc(&table, 256 * sizeof(int));
    build_squares<<<1, 256>>>(table);
    cudaDeviceSynchronize();
  }
  if (n > 0) look_up<<<(n + 255) / 256, 256, 0, stream>>>(table, v, n);
}
