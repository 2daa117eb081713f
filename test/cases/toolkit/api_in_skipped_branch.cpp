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
#endif
#if CUDART_VERSION >= 13010
  cudaThreadSynchronize(); // expect: cuda-toolkit-api -
#endif
#if 0
  cudaThreadExit();
#endif
  return device;
}
