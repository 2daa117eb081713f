// archs: 80
// The reduction uses cub::Max, which the CUB of CUDA 13 no longer has.
#include <cub/block/block_reduce.cuh>

constexpr int kThreads = 128;

__global__ void row_peaks(const float* rows, float* peaks) {
  using Reduce = cub::BlockReduce<float, kThreads>;
  __shared__ typename Reduce::TempStorage storage;
  const float mine = rows[size_t(blockIdx.x) * kThreads + threadIdx.x];
  const float peak = Reduce(storage).Reduce(mine, cub::Max()); // expect: cuda-toolkit-api -
  if (threadIdx.x == 0) peaks[blockIdx.x] = peak;
}
