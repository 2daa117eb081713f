// The headers that nvcc reads before a file.

// nvcc folds these in constant expressions. The attribute makes each an
// overload that is preferred to the C library's.
#define __cudalint_folded(type, name)                                          \
  __host__ __device__ constexpr type name(type x)                              \
      __attribute__((enable_if(true, "")))
__cudalint_folded(int, abs) { return x < 0 ? -x : x; }
__cudalint_folded(double, ceil) { return (long long)x + (x > (long long)x); }

#include <cuda_runtime.h>
