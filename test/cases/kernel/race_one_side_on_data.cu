// Data decides only whether the write happens, and every such write races.
// archs: 90
__global__ void flag(const int *in, int *out) {
  __shared__ int s[64];
  if (in[threadIdx.x] > 0) s[threadIdx.x] = 1;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:22: error: thread 31 reads 's[32]', which thread 32 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:28: note: the write is here
  // CHECK-MESSAGES: [[@LINE+3]]:37: note: with 64 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void run(const int *in, int *out) { flag<<<1, 64>>>(in, out); }
