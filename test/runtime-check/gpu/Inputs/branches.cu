// Each kernel sums a warp's values, with one branch for sm_80 and one for older GPUs.
#include <stdio.h>

enum Fallback { Right, Wrong, Empty, Traps, Crashes };

template <Fallback Kind>
__device__ void sum(const unsigned *in, unsigned *out) {
  unsigned value = in[threadIdx.x];
#if __CUDA_ARCH__ >= 800
  out[threadIdx.x] = __reduce_add_sync(~0u, value);
#else
  if (Kind == Empty)
    return;
  if (Kind == Traps) {
    printf("needs sm_80\n");
    __trap();
  }
  if (Kind == Crashes)
    out += 1ull << 32;
  for (int step = Kind == Wrong ? 8 : 16; step; step /= 2)
    value += __shfl_xor_sync(~0u, value, step);
  out[threadIdx.x] = value;
#endif
}

__global__ void right(const unsigned *in, unsigned *out) { sum<Right>(in, out); }
__global__ void wrong(const unsigned *in, unsigned *out) { sum<Wrong>(in, out); }
__global__ void empty(const unsigned *in, unsigned *out) { sum<Empty>(in, out); }
__global__ void traps(const unsigned *in, unsigned *out) { sum<Traps>(in, out); }
__global__ void crashes(const unsigned *in, unsigned *out) { sum<Crashes>(in, out); }
