// archs: 80
// CUDA_VERSION is tested where only the runtime's header is included, so it counts as 0.
#include <cuda_runtime.h>
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <cuda.h>

void* scratch_for(size_t bytes, cudaStream_t stream) {
  void* scratch = nullptr;
#if CUDA_VERSION >= 11020 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDA_VERSION is not defined here, as <cuda.h> has not been included; this condition is the same for every release [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: include <cuda.h>
  cudaMallocAsync(&scratch, bytes, stream);
#else
  cudaMalloc(&scratch, bytes);
#endif
  return scratch;
}
