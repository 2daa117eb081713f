// archs: 75 80
__global__ void range(const int *in, int *out) {
  *out = __reduce_max_sync(~0u, *in) - __reduce_min_sync(~0u, *in); // expect: cuda-device-arch-feature 75 // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: '__reduce_max_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE-2]]:40: error: '__reduce_min_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
}
