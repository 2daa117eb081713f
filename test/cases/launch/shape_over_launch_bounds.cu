// A macro launches 512 threads on an instantiation that is bounded to 256.
// archs: 80
#include <cuda_runtime.h>

#define RUN_1D(kernel, count, threads, stream, ...) \
  kernel<<<((count) + (threads) - 1) / (threads), (threads), 0, (stream)>>>(__VA_ARGS__)

template <int MaxThreads>
__global__ void __launch_bounds__(MaxThreads) add_offset(float* v, float offset, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) v[i] += offset;
}

void shift_samples(float* v, float offset, int count, cudaStream_t stream) {
  if (count <= 0) return;
  RUN_1D(add_offset<256>, count, 512, stream, v, offset, count); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: the block has 512 threads, and 'add_offset' is bounded to 256, so the launch is refused [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-12]]:9: note: the macro launches it here
  // CHECK-MESSAGES: [[@LINE-10]]:47: note: its __launch_bounds__ are here
}
