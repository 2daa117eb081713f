// archs: 75 80
// The note leads to the number.
#define BLOCKS 2
__global__ void __launch_bounds__(1024, BLOCKS) fill(int *out) { *out = 1; } // expect: cuda-device-arch-feature 75
// CHECK-MESSAGES: [[@LINE-1]]:17: warning: '__launch_bounds__' asks for 2 x 1024 threads on a multiprocessor, which needs sm_80, sm_90, sm_100 or sm_103 (#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000 || __CUDA_ARCH__ == 1030); ptxas warns, and ignores the bounds, for sm_75 [cuda-device-arch-feature]
// CHECK-MESSAGES: [[@LINE-3]]:16: note: the value comes from the macro 'BLOCKS'
