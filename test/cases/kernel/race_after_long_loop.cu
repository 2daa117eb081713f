// A loop that is cut short does not hide what follows it.
// archs: 90
__global__ void smooth(float *v) {
  __shared__ float s[64];
  float x = v[threadIdx.x];
  for (int round = 0; round < 100000; ++round) {
    s[threadIdx.x] = x;
    __syncthreads();
    x += s[threadIdx.x ^ 1];
    __syncthreads();
  }
  s[threadIdx.x] = x;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x ^ 32]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[32]', which thread 32 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+3]]:22: note: with 64 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void run(float *v) { smooth<<<1, 64>>>(v); }
