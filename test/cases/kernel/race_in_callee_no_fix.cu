// A barrier in the callee would hang its other caller.
// archs: 90
__device__ float peek(float* s, float v, int m) {
  s[threadIdx.x] = v;
  return s[threadIdx.x ^ m]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: thread 0 reads 's[32]', which thread 32 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+4]]:73: note: 'peek' is called here
  // CHECK-MESSAGES: [[@LINE-4]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+4]]:20: note: with 128 threads, as launched here
}
__global__ void k(float* d) { __shared__ float s[128]; d[threadIdx.x] = peek(s, d[threadIdx.x], 32); }
__global__ void k2(float* d) { __shared__ float s[128]; float v = d[threadIdx.x]; if (v > 0) v = peek(s, v, 0); __syncthreads(); d[threadIdx.x] = v; }
void f(float* d) { k<<<1, 128>>>(d); k2<<<1, 128>>>(d); }
