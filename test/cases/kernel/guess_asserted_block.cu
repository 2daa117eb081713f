// An assertion gives the block, which no guess would.
// archs: 90
#include <cassert>
__global__ void shift(float *v) {
  __shared__ float s[96];
  assert(blockDim.x == 96);
  s[threadIdx.x] = v[threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  if (threadIdx.x == 95) v[0] = s[0]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:33: error: thread 95 reads 's[0]', which thread 0 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE-9]]:17: note: with 96 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
