// The test means CUDA 12.8 but spells 12.80, so no 12.x toolkit takes the branch.
#include <cuda_runtime_api.h>

int device_of(cudaStream_t stream) {
  int device = -1;
#if CUDART_VERSION >= 12800 // expect: cuda-toolkit-version-macro -
  cudaStreamGetDevice(stream, &device);
#else
  (void)stream;
  cudaGetDevice(&device);
#endif
  return device;
}
