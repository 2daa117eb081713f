// archs: 75 80
__device__ __forceinline__ void drain(int how) {
  switch (how) {
  case 0:
    __threadfence();
  case 1:
    asm volatile("cp.async.wait_all;"); // expect: cuda-device-arch-feature 75
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: the PTX feature 'cp.async.wait_all' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
    // CHECK-MESSAGES: [[@LINE+4]]:43: note: kernel 'falls_through' calls 'drain' here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: ptxas says: Feature 'cp.async.wait_all' requires .target sm_80 or higher
  }
}
__global__ void falls_through(int *out) { drain(0); *out = 1; }
__global__ void changed(int *out) {
  bool async = false;
  async |= *out > 0;
  if (async)
    asm volatile("cp.async.commit_group;"); // expect: cuda-device-arch-feature 75
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: the PTX feature 'cp.async.commit_group' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
    // CHECK-MESSAGES: [[@LINE-2]]:5: note: ptxas says: Feature 'cp.async.commit_group' requires .target sm_80 or higher
  for (int i = 0; i < 2; ++i)
    if (i == 1)
      asm volatile("cp.async.wait_group 1;"); // expect: cuda-device-arch-feature 75
      // CHECK-MESSAGES: [[@LINE-1]]:7: error: the PTX feature 'cp.async.wait_group' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
      // CHECK-MESSAGES: [[@LINE-2]]:7: note: ptxas says: Feature 'cp.async.wait_group' requires .target sm_80 or higher
}
struct Stage { __host__ __device__ virtual void wait() {
#ifdef __CUDA_ARCH__
  asm volatile("cp.async.wait_group 2;"); // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX feature 'cp.async.wait_group' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE-3]]:1: note: this branch is compiled when defined(__CUDA_ARCH__)
  // CHECK-MESSAGES: [[@LINE+5]]:53: note: kernel 'build' calls 'Stage::wait' here
  // CHECK-MESSAGES: [[@LINE-4]]:3: note: ptxas says: Feature 'cp.async.wait_group' requires .target sm_80 or higher
#endif
} };
struct Last : Stage {};
__global__ void build(Stage **stage) { *stage = new Last; }
