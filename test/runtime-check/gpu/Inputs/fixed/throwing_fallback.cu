#include <stdexcept>
#include <stdio.h>

__global__ void warp_sum(const unsigned *in, unsigned *out) {
#if __CUDA_ARCH__ >= 800
  out[threadIdx.x] = __reduce_add_sync(0xffffffffu, in[threadIdx.x]);
#else
  printf("%s\n", "warp_sum needs sm_80");
  __trap();
#endif
}
