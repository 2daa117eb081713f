// C has no nullptr, and no lambda.
#include <cuda.h>
#include <cuda_runtime_api.h>
int start(CUcontext *context, CUdevice gpu) {
  struct cudaDeviceProp properties;
  cuCtxCreate(context, 0, gpu); // expect: cuda-toolkit-api -
  return cudaGetDeviceProperties(&properties, 0);
}
