// archs: 75 80
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>
__global__ void k(int n) {
#if __CUDA_ARCH__ < 800
  throw n; // expect: cuda-device-host-only 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'k' throws, which device code cannot do; this breaks the build for sm_75 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-3]]:1: note: this branch is compiled when __CUDA_ARCH__ < 800
  // CHECK-MESSAGES: unsafe fix: print a message and trap
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  printf("%s:%d: failed\n", __FILE__, __LINE__);
  // CHECK-FIXES: |  __trap();
#endif
}
