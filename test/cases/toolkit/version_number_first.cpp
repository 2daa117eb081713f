#include <cuda.h>
#if 1208 <= CUDA_VERSION // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDA_VERSION is 12080 for CUDA 12.8, and 1208 stands for no release; did you mean 12080? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: write 12080
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |#if 12080 <= CUDA_VERSION
int fast();
#endif
