// archs: 75 80
// A branch that does not build is one fault, and no empty kernel besides.
#include <cstdlib>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <stdio.h>

__global__ void lowest(int* out) {
#if __CUDA_ARCH__ >= 800
  *out = __reduce_min_sync(~0u, *out);
#elif defined(__CUDA_ARCH__)
  std::exit(2); // expect: cuda-device-host-only 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'lowest' calls the host function 'exit', which device code cannot do; this breaks the build for sm_75 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-3]]:1: note: this branch is compiled when __CUDA_ARCH__ < 800 && defined(__CUDA_ARCH__)
  // CHECK-MESSAGES: stdlib.h: note: 'exit' is declared here, without __device__
  // CHECK-MESSAGES: unsafe fix: print a message and trap
  // CHECK-FIXES: replace [[@LINE-5]]
  // CHECK-FIXES: |  printf("%s:%d: failed\n", __FILE__, __LINE__);
  // CHECK-FIXES: |  __trap();
#endif
}
