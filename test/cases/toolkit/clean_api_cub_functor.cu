// archs: 80
// The functor is chosen by CUB's version, so each toolkit sees one that it has.
// options: --min-cuda=12.0
#include <cub/block/block_reduce.cuh>
#include <cub/version.cuh>

#if CUB_VERSION >= 200800
#include <cuda/functional>
using Smaller = cuda::minimum<>;
#else
using Smaller = cub::Min;
#endif

__global__ void cheapest(const int* costs, int* best) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ typename Reduce::TempStorage storage;
  const int lowest = Reduce(storage).Reduce(costs[threadIdx.x], Smaller{});
  if (threadIdx.x == 0) *best = lowest;
}
