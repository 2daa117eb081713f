// Threads beyond a limit below the block skip the second barrier of each iteration.
// archs: 90
__global__ void k(float* d, int n, int it) {
  __shared__ float s[128];
  for (int j = 0; j < it; ++j) {
    __syncthreads();
    if (threadIdx.x >= n) continue;
    s[threadIdx.x] = d[j * 128 + threadIdx.x];
    __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 0 waits at this barrier, while thread 69 goes on without it [cuda-kernel-divergent-barrier]
    // CHECK-MESSAGES: [[@LINE+4]]:34: note: with 128 threads and n = 69, it = 70, as launched here
    d[j * 128 + threadIdx.x] = s[0];
  }
}
void f(float* d, int n, int t) { k<<<1, 128>>>(d, n, t); }
