// A macro that throws has bounded both y and z before the launch.
// archs: 80
#include <cuda_runtime.h>
#include <stdexcept>

#define REQUIRE(cond) \
  do { if (!(cond)) throw std::invalid_argument(#cond); } while (0)

constexpr int kAxisLimit = (1 << 16) - 1;

__global__ void bump_heads(int* counters) {
  counters[(size_t(blockIdx.z) * gridDim.y + blockIdx.y) * blockDim.x + threadIdx.x] += 1;
}

void bump(int* counters, int heads, int batch, cudaStream_t stream) {
  REQUIRE(heads > 0 && batch > 0);
  REQUIRE(heads <= kAxisLimit && batch <= kAxisLimit);
  bump_heads<<<dim3(1, heads, batch), 32, 0, stream>>>(counters);
}
