// archs: 75
// flags: -O2 -Xcompiler -march=haswell,-mno-fma
// The device pass is preprocessed with the host compiler's flags.
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>
__global__ void k(int n) {
#if defined(__OPTIMIZE__) && defined(__AVX2__)
  throw n; // expect: cuda-device-host-only 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'k' throws, which device code cannot do; this breaks the build for sm_75 [cuda-device-host-only]
  // CHECK-MESSAGES: unsafe fix: print a message and trap
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  printf("%s:%d: failed\n", __FILE__, __LINE__);
  // CHECK-FIXES: |  __trap();
#endif
#ifdef __FMA__
  throw n;
#endif
}
