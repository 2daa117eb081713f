// archs: 75 80
// The guard is also true in the host pass, where the polyfill collides: nvcc -c fails on every target.
#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *at, double by) { return *at += by; } // expect: cuda-device-arch-feature 75,80
// CHECK-MESSAGES: [[@LINE-1]]:19: error: this does not compile in the host's pass, where __CUDA_ARCH__ is not defined: redefinition of 'atomicAdd'; this breaks the build for sm_75 and sm_80 [cuda-device-arch-feature]
// CHECK-MESSAGES: [[@LINE-3]]:1: note: this branch is compiled when __CUDA_ARCH__ < 600
// CHECK-MESSAGES: sm_60_atomic_functions.h: note: the toolkit defines it here
// CHECK-MESSAGES: [[@LINE-4]]:19: note: a guard for old GPUs needs 'defined(__CUDA_ARCH__) &&', and one for new GPUs '!defined(__CUDA_ARCH__) ||'
#endif
__global__ void bump(double *total) { atomicAdd(total, 1.0); }
void run(double *total) { bump<<<1, 1>>>(total); }
