// The bound is the target's, and the host's pass sees another.
// archs: 75 80
#if __CUDA_ARCH__ >= 800
#define MOST 512
#else
#define MOST 256
#endif
__global__ void __launch_bounds__(MOST) work(float *v) { v[threadIdx.x] = 1; }

void anywhere(float *v) {
  work<<<1, 512>>>(v); // expect: cuda-launch-shape 75
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block has 512 threads, and 'work' is bounded to 256; the launch is refused on sm_75 [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-5]]:41: note: its __launch_bounds__ are here
}

void afterTest(float *v, const cudaDeviceProp &gpu) {
  if (gpu.major >= 8)
    work<<<1, 512>>>(v);
}
