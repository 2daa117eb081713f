// archs: 75 80
// A branch that does not build is one fault, and no empty kernel besides.
#include <cstdlib>

__global__ void lowest(int* out) {
#if __CUDA_ARCH__ >= 800
  *out = __reduce_min_sync(~0u, *out);
#elif defined(__CUDA_ARCH__)
  std::exit(2); // expect: cuda-device-host-only 75
#endif
}
