// archs: 80
// Each form of the prefetch is compiled only by the toolkits that have it.
// options: --min-cuda=12.0
#include <cuda_runtime.h>

cudaError_t prefetch_to(int device, const void* data, size_t bytes, cudaStream_t stream) {
#if __CUDACC_VER_MAJOR__ >= 13
  cudaMemLocation where{};
  where.type = cudaMemLocationTypeDevice;
  where.id = device;
  return cudaMemPrefetchAsync(data, bytes, where, 0, stream);
#else
  return cudaMemPrefetchAsync(data, bytes, device, stream);
#endif
}
