// archs: 80
// The prefetch names its target by ordinal, and CUDA 13 wants a location.
#include <cuda_runtime.h>

struct Shard {
  const float* rows;
  size_t count;
  int owner;
};

cudaError_t bring_home(const Shard& shard, cudaStream_t stream) {
  return cudaMemPrefetchAsync(shard.rows, shard.count * sizeof(float), shard.owner, stream); // expect: cuda-toolkit-api -
}
