// archs: 75 80
// A traits member holds the function. One that no kernel picks is not emitted.
static __device__ __forceinline__ int total(int v) {
  asm volatile("redux.sync.add.s32 %0, %0, 0xffffffff;" : "+r"(v)); // expect: cuda-device-arch-feature 75
  return v;
}
static __device__ __forceinline__ int least(int v) {
  asm volatile("redux.sync.min.s32 %0, %0, 0xffffffff;" : "+r"(v));
  return v;
}
template <bool Sums> struct Traits { static constexpr int (*step)(int) = Sums ? total : least; };
__global__ void sum(int *out) { *out = Traits<true>::step(*out); }
