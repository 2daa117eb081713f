// archs: 80
// nvcc does not look into inline functions and lambdas that nothing calls.
int seed();
static __device__ int unused_static() { return seed(); }
struct Unused { __device__ int member() { return seed(); } };
__global__ void idle(int* p) {
  auto unused = [] { return seed(); };
  if constexpr (false) *p = seed();
  *p = 1;
}
