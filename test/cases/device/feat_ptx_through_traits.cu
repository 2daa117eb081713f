// archs: 75 80
// A traits member holds the function. One that no kernel picks is not emitted.
static __device__ __forceinline__ int total(int v) {
  asm volatile("redux.sync.add.s32 %0, %0, 0xffffffff;" : "+r"(v)); // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the PTX feature 'redux' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  // CHECK-MESSAGES: [[@LINE+9]]:40: note: kernel 'sum' calls 'total' here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: ptxas says: Feature 'redux' requires .target sm_80 or higher
  return v;
}
static __device__ __forceinline__ int least(int v) {
  asm volatile("redux.sync.min.s32 %0, %0, 0xffffffff;" : "+r"(v));
  return v;
}
template <bool Sums> struct Traits { static constexpr int (*step)(int) = Sums ? total : least; };
__global__ void sum(int *out) { *out = Traits<true>::step(*out); }
