#include <stdexcept>

__global__ void warp_sum(const unsigned *in, unsigned *out) {
#if __CUDA_ARCH__ >= 800
  out[threadIdx.x] = __reduce_add_sync(0xffffffffu, in[threadIdx.x]);
#else
  throw std::runtime_error("warp_sum needs sm_80");
#endif
}
