// archs: 80
// The prefetch names its target by ordinal, and CUDA 13 wants a location.
#include <cuda_runtime.h>

struct Shard {
  const float* rows;
  size_t count;
  int owner;
};

cudaError_t bring_home(const Shard& shard, cudaStream_t stream) {
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#if CUDART_VERSION >= 13000
// CHECK-FIXES: |  return cudaMemPrefetchAsync(shard.rows, shard.count * sizeof(float), cudaMemLocation{shard.owner == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, shard.owner}, 0, stream);
// CHECK-FIXES: |#else
  return cudaMemPrefetchAsync(shard.rows, shard.count * sizeof(float), shard.owner, stream); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: this form of 'cudaMemPrefetchAsync' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: pass a cudaMemLocation in place of the device, and then flags
  // CHECK-MESSAGES: safe fix: pass a cudaMemLocation in place of the device, and then flags, under a test of the version
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |#endif
}
