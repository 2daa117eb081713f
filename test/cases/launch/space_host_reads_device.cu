// The host reads the result straight through a pointer from cudaMalloc.
// archs: 80
#include <cuda_runtime.h>

__global__ void find_peak(const int* v, int n, int* peak) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicMax(peak, v[i]);
}

int peak_of(const int* v, int n) {
  int* peak = nullptr;
  if (cudaMalloc(&peak, sizeof(int)) != cudaSuccess) return -1;
  cudaMemset(peak, 0, sizeof(int));
  find_peak<<<1, 256>>>(v, n, peak);
  cudaDeviceSynchronize();
  const int result = *peak; // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:22: error: the host cannot use device memory directly, and crashes [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-6]]:7: note: it is allocated here
  cudaFree(peak);
  return result;
}
