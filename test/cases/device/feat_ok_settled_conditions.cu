// archs: 75 80
#if __CUDA_ARCH__ >= 800
constexpr int kStages = 3;
#else
constexpr int kStages = 1;
#endif
enum class Copy { Plain, Fenced, Async };
__device__ __forceinline__ void drain(Copy how) {
  switch (how) {
  case Copy::Async:
    asm volatile("cp.async.wait_all;");
  case Copy::Fenced:
    __threadfence();
    break;
  default:
    __syncthreads();
  }
}
__global__ void by_switch(int *out) { drain(kStages > 1 ? Copy::Async : Copy::Fenced); *out = 1; }
__global__ void by_loop(int *out) {
  for (int stage = 0; stage < kStages - 1; ++stage)
    asm volatile("cp.async.commit_group;");
  *out = 1;
}
__global__ void by_local(int *out) {
  int stages = kStages;
  if (stages > 1 && *out)
    asm volatile("cp.async.wait_group 0;");
  *out = 1;
}
