// options: --min-cuda=12.0
// The installed release skips the branches that are at fault.
#include <cuda_runtime_api.h>
#if CUDART_VERSION < 13000
#define OLD_RUNTIME
#endif
int device_of(cudaStream_t stream) {
  int device = 0;
#ifdef OLD_RUNTIME
  cudaStreamGetDevice(stream, &device); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaStreamGetDevice' needs CUDA 12.8 or newer [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: guard it with '#if CUDART_VERSION >= 12080', or raise min-cuda
#endif
#if CUDART_VERSION >= 13010
  cudaThreadSynchronize(); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'cudaThreadSynchronize' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: use 'cudaDeviceSynchronize'
  // CHECK-MESSAGES: safe fix: use 'cudaDeviceSynchronize'
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaDeviceSynchronize();
#endif
#if 0
  cudaThreadExit();
#endif
  return device;
}
