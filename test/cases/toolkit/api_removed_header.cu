// archs: 80
// The file includes a texture header that CUDA 13 no longer ships.
#include <cuda_runtime.h>
#include <texture_fetch_functions.h> // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:10: error: the header <texture_fetch_functions.h> was removed in CUDA 13.0 [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:10: note: drop it: nvcc declares the functions for texture objects by itself

__global__ void resample(cudaTextureObject_t curve, float* out, float step, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = tex1D<float>(curve, i * step);
}

void resample_curve(cudaTextureObject_t curve, float* out, int n) {
  if (n > 0) resample<<<(n + 255) / 256, 256>>>(curve, out, 1.f / n, n);
}
