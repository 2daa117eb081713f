// archs: 75 80
#include <new>
#if __CUDA_ARCH__ >= 800
#define WORK *out = 1
#else
#define WORK
#endif
__global__ void by_pointer(int *out) { WORK; }
__global__ void by_member(int *out) { WORK; }
__global__ void by_global(int *out) { WORK; }
__global__ void by_parameter(int *out) { WORK; }
void prepare() { cudaFuncSetCacheConfig(by_pointer, cudaFuncCachePreferL1); }
void first(int *out, const cudaDeviceProp &gpu) {
  auto *chosen = by_pointer;
  if (gpu.major >= 8) chosen<<<1, 1>>>(out);
}
struct Second {
  bool fits;
  Second(const cudaDeviceProp &gpu) : fits(gpu.major >= 8) {}
  void run(int *out) { if (fits) by_member<<<1, 1>>>(out); }
};
static int level() { cudaDeviceProp gpu; int id; cudaGetDevice(&id); cudaGetDeviceProperties(&gpu, id); return gpu.major; }
static const bool recent = level() >= 8;
void third(int *out) { if (recent) by_global<<<1, 1>>>(out); }
static void when(int generation, int *out) { if (generation >= 8) by_parameter<<<1, 1>>>(out); }
void fourth(int *out) { when(level(), out); }
bool is_usable_on_CC_80();
__global__ void by_name(int *out) { WORK; }
void fifth(int *out) { if (is_usable_on_CC_80()) by_name<<<1, 1>>>(out); }

__global__ void placed(int *out) { WORK; new (out + 1) int(2); }
__device__ void halve(int n, int &into) { into = n / 2; }
__global__ void into_memory(int *out) { WORK; halve(4, out[1]); }
__global__ void into_local(int *out) { // expect: cuda-device-empty-kernel 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: kernel 'into_local' does its work on some architectures only, and does not trap on the others; it silently does nothing on sm_75 [cuda-device-empty-kernel]
// CHECK-MESSAGES: [[@LINE-2]]:17: note: test the GPU's compute capability before the launch, or call __trap() in the empty branch
  int half;
  halve(4, half);
  WORK;
}
