// archs: 75
// flags: -Xcompiler -fno-exceptions
// The flag takes the macro away. It does not hide a throw that is not guarded.
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>
__host__ __device__ void fail() {
#ifdef __cpp_exceptions
  throw 1;
#endif
}
__global__ void k(int n) {
  fail();
  throw n; // expect: cuda-device-host-only 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'k' throws, which device code cannot do; this breaks the build for sm_75 [cuda-device-host-only]
  // CHECK-MESSAGES: unsafe fix: print a message and trap
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  printf("%s:%d: failed\n", __FILE__, __LINE__);
  // CHECK-FIXES: |  __trap();
}
