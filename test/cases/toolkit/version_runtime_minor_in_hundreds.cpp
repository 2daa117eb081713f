// The test means CUDA 12.8 but spells 12.80, so no 12.x toolkit takes the branch.
#include <cuda_runtime_api.h>

int device_of(cudaStream_t stream) {
  int device = -1;
#if CUDART_VERSION >= 12800 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDART_VERSION is 12080 for CUDA 12.8, and 12800 stands for no release; did you mean 12080? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: write 12080
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |#if CUDART_VERSION >= 12080
  cudaStreamGetDevice(stream, &device);
#else
  (void)stream;
  cudaGetDevice(&device);
#endif
  return device;
}
