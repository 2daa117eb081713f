// The shared array holds bytes, so its element count is its size.
// archs: 80
#include <cstdint>
#include <cuda_runtime.h>

__global__ void mark_edges(const int* labels, std::uint8_t* edges) {
  extern __shared__ std::uint8_t occupied[];
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  occupied[threadIdx.x] = labels[i] != 0;
  __syncthreads();
  edges[i] = occupied[threadIdx.x] != occupied[(threadIdx.x + 1) % blockDim.x];
}

void find_edges(const int* labels, std::uint8_t* edges, int lines) {
  if (lines <= 0) return;
  const int threads = 512;
  mark_edges<<<lines, threads, threads>>>(labels, edges);
}
