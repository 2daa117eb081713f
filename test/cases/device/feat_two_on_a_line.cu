// archs: 75 80
// Each feature on a line needs its own architecture.
__global__ void k(unsigned *p) {
  *p = __reduce_or_sync(~0u, *p) + __clusterSizeInBlocks(); // expect: cuda-device-arch-feature 75 // expect: cuda-device-arch-feature 75,80
  // CHECK-MESSAGES: [[@LINE-1]]:8: error: '__reduce_or_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE-2]]:36: error: '__clusterSizeInBlocks' needs sm_90 or newer (#if __CUDA_ARCH__ >= 900); this breaks the build for sm_75 and sm_80 [cuda-device-arch-feature]
}
