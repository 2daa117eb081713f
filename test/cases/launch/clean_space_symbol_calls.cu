// A __device__ array is reached through the symbol calls, and its real address goes to the kernel.
// archs: 80
#include <cuda_runtime.h>

__device__ float gains[4];

__global__ void amplify(float* v, const float* gain) { v[threadIdx.x] *= gain[threadIdx.x % 4]; }

void amplify_frame(float* v, float gain) {
  const float values[4] = {gain, gain, gain, gain};
  cudaMemcpyToSymbol(gains, values, sizeof(gains));
  void* address = nullptr;
  if (cudaGetSymbolAddress(&address, gains) != cudaSuccess) return;
  amplify<<<1, 256>>>(v, static_cast<const float*>(address));
}
