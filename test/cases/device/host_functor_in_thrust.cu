// archs: 80
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
void trace(int);
struct Visit {
  __host__ __device__ void operator()(int x) const {
    trace(x); // expect: cuda-device-host-only 80
  }
};
void visit_all(int* p, int n) { thrust::for_each(thrust::device, p, p + n, Visit{}); }
