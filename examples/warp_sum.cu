// Builds for sm_80 and newer, so its authors never see the error on sm_75.
#include <stdexcept>

#define REQUIRE(condition, text)                                               \
  do {                                                                         \
    if (!(condition))                                                          \
      throw std::runtime_error(text);                                          \
  } while (0)

__global__ void warp_sum(const unsigned *in, unsigned *out) {
#if __CUDA_ARCH__ >= 800
  out[threadIdx.x] = __reduce_add_sync(0xffffffffu, in[threadIdx.x]);
#else
  REQUIRE(false, "warp_sum needs sm_80");
#endif
}
