// A __host__ __device__ function cannot take the barrier.
// archs: 90
__host__ __device__ inline void put(float* s, int t, float v, float* o) {
  s[t] = v;
  o[t] = s[127 - t]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: thread 0 reads 's[127]', which thread 127 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+4]]:56: note: 'put' is called here
  // CHECK-MESSAGES: [[@LINE-4]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+3]]:20: note: with 128 threads, as launched here
}
__global__ void k(float* d) { __shared__ float s[128]; put(s, threadIdx.x, d[threadIdx.x], d); }
void f(float* d) { k<<<1, 128>>>(d); }
