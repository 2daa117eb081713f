// archs: 75 80
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error "needs sm_80" // expect: cuda-device-arch-feature 75
// CHECK-MESSAGES: [[@LINE-1]]:2: error: the code refuses a target that the project names: #error "needs sm_80"; this breaks the build for sm_75 [cuda-device-arch-feature]
#endif

__global__ void fill(int *out) { *out = 1; }
void run(int *out) { fill<<<1, 1>>>(out); }
