// The shared size is the number of doubles, not their bytes.
// archs: 80
#include <cuda_runtime.h>

__global__ void block_totals(const double* in, double* totals) {
  extern __shared__ double partial[];
  partial[threadIdx.x] = in[size_t(blockIdx.x) * blockDim.x + threadIdx.x];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) totals[blockIdx.x] = partial[0];
}

void total_pages(const double* in, double* totals, int pages) {
  if (pages <= 0) return;
  const int threads = 512;
  const size_t shared = threads;
  block_totals<<<pages, threads, shared>>>(in, totals); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the size of dynamic shared memory is in bytes, and this is the count of the elements of 'partial', which have 8 each [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-15]]:3: note: thread 64 writes at byte 512 here
}
