// Only the return that parts a block is reported.
// archs: 90
// options: --checks=cuda-pedantic-early-return
__global__ void rows(float *m, int rows, int width) {
  if (blockIdx.x >= rows) return;
  if (threadIdx.x >= width) return; // expect: cuda-pedantic-early-return 90
  // CHECK-MESSAGES: [[@LINE-1]]:29: warning: some threads of a block return here, while the others go on to a barrier [cuda-pedantic-early-return]
  // CHECK-MESSAGES: [[@LINE+1]]:3: note: the barrier is here
  __syncthreads();
  if (threadIdx.x) return;
  m[blockIdx.x] = 0;
}
