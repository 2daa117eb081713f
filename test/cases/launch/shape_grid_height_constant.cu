// The launch configuration puts a constant of 131072 in the grid's y.
// archs: 80
#include <cuda_runtime.h>

constexpr unsigned kBuckets = 1u << 17;
constexpr unsigned kSlots = 64;

__global__ void reset_buckets(int* table) {
  table[size_t(blockIdx.y) * kSlots + blockIdx.x * blockDim.x + threadIdx.x] = -1;
}

cudaError_t clear_table(int* table, cudaStream_t stream) {
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(2, kBuckets);
  config.blockDim = dim3(kSlots / 2);
  config.stream = stream;
  return cudaLaunchKernelEx(&config, reset_buckets, table); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: the grid's y is 131072, above the limit of 65535, so the launch is refused [cuda-launch-shape]
}
