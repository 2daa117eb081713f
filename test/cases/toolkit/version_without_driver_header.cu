// archs: 80
// CUDA_VERSION is tested where only the runtime's header is included, so it counts as 0.
#include <cuda_runtime.h>

void* scratch_for(size_t bytes, cudaStream_t stream) {
  void* scratch = nullptr;
#if CUDA_VERSION >= 11020 // expect: cuda-toolkit-version-macro -
  cudaMallocAsync(&scratch, bytes, stream);
#else
  cudaMalloc(&scratch, bytes);
#endif
  return scratch;
}
