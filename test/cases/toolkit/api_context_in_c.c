// C has no nullptr, and no lambda.
#include <cuda.h>
#include <cuda_runtime_api.h>
int start(CUcontext *context, CUdevice gpu) {
  struct cudaDeviceProp properties;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |#if CUDA_VERSION >= 13000
  // CHECK-FIXES: |  cuCtxCreate(context, 0, 0, gpu);
  // CHECK-FIXES: |#else
  cuCtxCreate(context, 0, gpu); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this form of 'cuCtxCreate' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: pass the context's parameters, or null, as argument 2
  // CHECK-MESSAGES: safe fix: pass the context's parameters, or null, as argument 2, under a test of the version
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |#endif
  return cudaGetDeviceProperties(&properties, 0);
}
