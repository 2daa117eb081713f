// The block count and the thread count have changed places, which fails once the input is large.
// archs: 80
#include <cuda_runtime.h>

__global__ void clip_negative(float* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && v[i] < 0.f) v[i] = 0.f;
}

void rectify(float* v, int n) {
  if (n <= 0) return;
  const int threads = 256;
  const int blocks = (n + threads - 1) / threads;
  clip_negative<<<threads, blocks>>>(v, n); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid and the block have changed places: the launch is refused once the count of blocks passes 1024 [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-3]]:13: note: 'blocks' is declared here
  // CHECK-MESSAGES: unsafe fix: swap them
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  clip_negative<<<blocks, threads>>>(v, n);
}
