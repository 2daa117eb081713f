#include <assert.h>

// The fallback is right only for 0 and 2.
__global__ void asserts(float *out, int n) {
#if __CUDA_ARCH__ >= 800
  int square = n * n;
#else
  int square = n + n;
#endif
  assert(square == n * n);
  *out = square;
}

__global__ void never(float *out) { __trap(); }
