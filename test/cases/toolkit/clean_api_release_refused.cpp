// options: --min-cuda=12.0
// The code turns down the releases that lack the call.
#include <cuda_runtime_api.h>
#if CUDART_VERSION < 12080
#error "this needs CUDA 12.8"
#endif
cudaError_t device_of(cudaStream_t stream, int *device) { return cudaStreamGetDevice(stream, device); }
