// The first launch uses the function's stream, and the second forgets it.
// archs: 80
#include <cuda_runtime.h>

__global__ void subtract(float* v, float mean, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] -= mean;
}

__global__ void divide(float* v, float spread, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] /= spread;
}

void standardise(float* v, int n, float mean, float spread, cudaStream_t stream) {
  if (n <= 0) return;
  const int blocks = (n + 255) / 256;
  subtract<<<blocks, 256, 0, stream>>>(v, mean, n);
  divide<<<blocks, 256>>>(v, spread, n); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'divide' is launched on the default stream, which need not keep in order with the one that 'standardise' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-6]]:74: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  divide<<<blocks, 256, 0, stream>>>(v, spread, n);
}
