// The kernel declares clusters that are 2 high, and the grid is 3 high.
// archs: 90
#include <cuda_runtime.h>

constexpr int kChannels = 3;

__global__ void __cluster_dims__(1, 2, 1) whiten(float* planes) {
  planes[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] = 1.f;
}

void whiten_patch(float* planes, cudaStream_t stream) {
  whiten<<<dim3(16, kChannels), 64, 0, stream>>>(planes); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's y is 3, which the cluster's 2 does not divide, so the launch is refused [cuda-launch-shape]
}
