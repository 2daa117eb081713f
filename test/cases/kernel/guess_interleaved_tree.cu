// The iterations of the store run into each other in neighbours too, so the block is not to blame.
// archs: 90
__global__ void total(float *v) {
  extern __shared__ float part[];
  part[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    const unsigned at = 2 * gap * threadIdx.x;
    // CHECK-FIXES: insert after [[@LINE-1]]
    // CHECK-FIXES: |    __syncthreads();
    if (at < blockDim.x)
      part[at] += part[at + gap]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:19: error: thread 0 reads 'part[2]', which thread 1 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-2]]:7: note: the write is here
    // CHECK-MESSAGES: [[@LINE-12]]:17: note: with 256 threads, which nothing in this file rules out
    // CHECK-MESSAGES: safe fix: insert a barrier
  }
  if (threadIdx.x == 0)
    v[0] = part[0];
}
