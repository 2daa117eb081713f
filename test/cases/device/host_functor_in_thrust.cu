// archs: 80
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
void trace(int);
struct Visit {
  __host__ __device__ void operator()(int x) const {
    trace(x); // expect: cuda-device-host-only 80
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'Visit::operator()' calls the host function 'trace', which device code cannot do; nvcc builds it with a warning at most, and the kernel misbehaves on sm_80 [cuda-device-host-only]
    // CHECK-MESSAGES: [[@LINE-5]]:6: note: 'trace' is declared here, without __device__
  }
};
void visit_all(int* p, int n) { thrust::for_each(thrust::device, p, p + n, Visit{}); }
