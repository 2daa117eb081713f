// options: --min-cuda=12.0
// What __has_include says in another release cannot be told. That hides the second call's fault.
#include <cuda_runtime_api.h>
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif
#if __has_include(<cuda_fp8.h>)
cudaError_t device_of(cudaStream_t stream, int *device) { return cudaStreamGetDevice(stream, device); }
#endif
