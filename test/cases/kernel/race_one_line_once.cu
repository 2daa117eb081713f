// Several steps of a warp-synchronous tail on one line are one finding.
// archs: 90
#define STEP(n) v[t] += v[t + n]
__device__ void tail(volatile float* v, int t) {
  STEP(32); STEP(16); STEP(8); STEP(4); STEP(2); STEP(1); // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:13: error: thread 0 reads 's[16]', which thread 16 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+7]]:25: note: 'tail' is called here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+8]]:45: note: with 64 threads, as launched here
  // CHECK-MESSAGES: [[@LINE-5]]:13: note: since Volta, the threads of a warp do not run in step; put __syncwarp() between each read and write
}
__global__ void k(float* d) {
  __shared__ float s[64]; s[threadIdx.x] = d[threadIdx.x]; __syncthreads();
  if (threadIdx.x < 32) tail(s, threadIdx.x);
  if (threadIdx.x == 0) d[0] = s[0];
}
int main() { float* d; cudaMalloc(&d, 256); k<<<1, 64>>>(d); }
