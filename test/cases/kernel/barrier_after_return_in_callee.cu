// A return leaves a callee with a barrier, and not the kernel.
// archs: 90
__device__ void stage(float* s, const float* d, int n) {
  if (threadIdx.x >= n) return;
  s[threadIdx.x] = d[threadIdx.x];
  __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 waits at this barrier, while thread 71 goes on without it [cuda-kernel-divergent-barrier]
  // CHECK-MESSAGES: [[@LINE+3]]:73: note: 'stage' is called here
  // CHECK-MESSAGES: [[@LINE+3]]:37: note: with 128 threads and n = 71, as launched here
}
__global__ void k(float* d, float* o, int n) { __shared__ float s[128]; stage(s, d, n); o[threadIdx.x] = threadIdx.x; __syncthreads(); o[threadIdx.x] += s[0]; }
void f(float* d, float* o, int n) { k<<<1, 128>>>(d, o, n); }
