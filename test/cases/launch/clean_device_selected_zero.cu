// Device 0 is queried after the code has made it the current one.
// archs: 80
#include <cuda_runtime.h>

#define TRY(call) \
  do { if (cudaError_t e_ = (call)) return e_; } while (0)

__global__ void touch() {}

cudaError_t warm_up_first_gpu() {
  TRY(cudaSetDevice(0));
  cudaDeviceProp props;
  TRY(cudaGetDeviceProperties(&props, 0));
  touch<<<props.multiProcessorCount, props.warpSize>>>();
  return cudaDeviceSynchronize();
}
