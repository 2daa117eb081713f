// A fixed grid of 256 blocks with a computed block size only looks swapped.
// archs: 80
#include <algorithm>
#include <cuda_runtime.h>

__global__ void decay_bins(float* bins, int per_level) {
  float* level = bins + size_t(blockIdx.x) * per_level;
  for (int i = threadIdx.x; i < per_level; i += blockDim.x) level[i] *= 0.25f;
}

void decay_histograms(float* bins, int per_level) {
  if (per_level <= 0) return;
  const int grey_levels = 256;
  const int block_width = std::min((per_level + 31) / 32 * 32, 1024);
  decay_bins<<<grey_levels, block_width>>>(bins, per_level);
}
