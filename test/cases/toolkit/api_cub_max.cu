// archs: 80
// The reduction uses cub::Max, which the CUB of CUDA 13 no longer has.
#include <cub/block/block_reduce.cuh>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <cuda/functional>

constexpr int kThreads = 128;

__global__ void row_peaks(const float* rows, float* peaks) {
  using Reduce = cub::BlockReduce<float, kThreads>;
  __shared__ typename Reduce::TempStorage storage;
  const float mine = rows[size_t(blockIdx.x) * kThreads + threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |#if CUDART_VERSION >= 13000
  // CHECK-FIXES: |  const float peak = Reduce(storage).Reduce(mine, ::cuda::maximum<>());
  // CHECK-FIXES: |#else
  const float peak = Reduce(storage).Reduce(mine, cub::Max()); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:56: error: 'cub::Max' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:56: note: use 'cuda::maximum<>'
  // CHECK-MESSAGES: safe fix: use 'cuda::maximum<>', under a test of the version
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |#endif
  if (threadIdx.x == 0) peaks[blockIdx.x] = peak;
}
