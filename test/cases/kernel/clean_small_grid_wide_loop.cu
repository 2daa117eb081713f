// The start and stride are 32-bit products of a small fixed launch, and the loop itself counts in size_t.
// archs: 90
#include <cstddef>

static __global__ void toggle(unsigned char* bits, size_t count) {
  const size_t stride = gridDim.x * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    bits[i] ^= 1;
  }
}

void toggle_all(unsigned char* bits, size_t count) {
  toggle<<<1024, 256>>>(bits, count);
}
