// The host takes the address of a __device__ variable and copies from it.
// archs: 80
#include <cuda_runtime.h>

__device__ unsigned overflow_count;

__global__ void note_overflows(const float* v, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    if (v[i] > 65504.f) atomicAdd(&overflow_count, 1u);
}

unsigned overflows_so_far(const float* v, int n) {
  note_overflows<<<1, 256>>>(v, n);
  unsigned seen = 0;
  cudaMemcpy(&seen, &overflow_count, sizeof seen, cudaMemcpyDeviceToHost); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: in host code, the address of the device's variable 'overflow_count' is not its address on the GPU [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-12]]:21: note: it is declared here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: use cudaMemcpyToSymbol or cudaMemcpyFromSymbol
  return seen;
}
