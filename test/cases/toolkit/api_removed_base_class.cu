// archs: 80
// The parser's error for a base class names no namespace.
#include <thrust/functional.h>
struct Square : thrust::unary_function<float, float> { // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:25: error: 'thrust::unary_function' was removed in CUDA 13.0 [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:25: note: drop this base class, as nothing needs its typedefs
  __host__ __device__ float operator()(float x) const { return x * x; }
};
