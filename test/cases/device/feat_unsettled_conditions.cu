// archs: 75 80
__device__ __forceinline__ void drain(int how) {
  switch (how) {
  case 0:
    __threadfence();
  case 1:
    asm volatile("cp.async.wait_all;"); // expect: cuda-device-arch-feature 75
  }
}
__global__ void falls_through(int *out) { drain(0); *out = 1; }
__global__ void changed(int *out) {
  bool async = false;
  async |= *out > 0;
  if (async)
    asm volatile("cp.async.commit_group;"); // expect: cuda-device-arch-feature 75
  for (int i = 0; i < 2; ++i)
    if (i == 1)
      asm volatile("cp.async.wait_group 1;"); // expect: cuda-device-arch-feature 75
}
struct Stage { __host__ __device__ virtual void wait() {
#ifdef __CUDA_ARCH__
  asm volatile("cp.async.wait_group 2;"); // expect: cuda-device-arch-feature 75
#endif
} };
struct Last : Stage {};
__global__ void build(Stage **stage) { *stage = new Last; }
