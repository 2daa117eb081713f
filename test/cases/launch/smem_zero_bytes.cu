// The kernel stages its row in dynamic shared memory, and the launch gives it none.
// archs: 80
#include <cuda_runtime.h>

__global__ void mirror_rows(float* rows) {
  extern __shared__ float staged[];
  float* row = rows + size_t(blockIdx.x) * blockDim.x;
  staged[threadIdx.x] = row[threadIdx.x];
  __syncthreads();
  row[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

void mirror(float* rows, int count, cudaStream_t stream) {
  if (count <= 0) return;
  mirror_rows<<<count, 256, 0, stream>>>(rows); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch gives no dynamic shared memory, and the kernel uses 'staged' [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-9]]:3: note: thread 0 writes at byte 0 here
}
