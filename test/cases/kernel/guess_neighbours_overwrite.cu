// No guess fits, but even the smallest block has the two threads that overwrite each other.
// archs: 90
__global__ void lastOfPair(float *v) {
  extern __shared__ float pair[];
  pair[threadIdx.x / 2] = v[threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 and thread 1 write different values to 'pair[0]' [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-4]]:17: note: with 256 threads, which nothing in this file rules out
  __syncthreads();
  v[threadIdx.x] = pair[threadIdx.x / 2];
}
