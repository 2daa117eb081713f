// archs: 75 80
// The guard is also true in the host pass, where the polyfill collides: nvcc -c fails on every target.
#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *at, double by) { return *at += by; } // expect: cuda-device-arch-feature 75,80
#endif
__global__ void bump(double *total) { atomicAdd(total, 1.0); }
void run(double *total) { bump<<<1, 1>>>(total); }
