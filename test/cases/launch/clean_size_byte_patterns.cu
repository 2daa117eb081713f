// Each value given to cudaMemset repeats one byte, so the words come out as meant.
// archs: 80
#include <cuda_runtime.h>

struct Graph {
  int* parent;
  int* cost;
  unsigned* colour;
  size_t nodes;
};

void reset(const Graph& g, cudaStream_t stream) {
  const size_t bytes = g.nodes * sizeof(int);
  cudaMemsetAsync(g.parent, -1, bytes, stream);
  cudaMemsetAsync(g.cost, 0x3f, bytes, stream);  // 0x3f3f3f3f can be doubled without overflow
  cudaMemsetAsync(g.colour, 0xFFFFFFFF, bytes, stream);
}
