// archs: 90
// nvcc accepts everything here but the last kernel.
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>
__global__ void k(int *p) {
  __shared__ int cell;
  auto read = [] { return cell; };
  __nv_atomic_store_n(p, read(), __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  p[1] = __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __stcs(p, __ldcs(p + 2));
}

__global__ void last() { throw 1; } // expect: cuda-device-host-only 90
// CHECK-MESSAGES: [[@LINE-1]]:26: error: 'last' throws, which device code cannot do; this breaks the build for sm_90 [cuda-device-host-only]
// CHECK-MESSAGES: unsafe fix: print a message and trap
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |__global__ void last() { printf("%s:%d: failed\n", __FILE__, __LINE__);
// CHECK-FIXES: |__trap(); }
