// options: --min-cuda=12.0
// The project supplies one name itself, and has a member that is called like a removed one.
#include <cuda_runtime_api.h>
#if CUDART_VERSION < 12080
static cudaError_t cudaStreamGetDevice(cudaStream_t, int *device) { return cudaGetDevice(device); }
#endif
struct Timing { int clockRate; };
int ask(cudaStream_t stream, Timing timing) {
  int device = 0;
  cudaStreamGetDevice(stream, &device);
  return device + timing.clockRate;
}
