// With no launch, a race that shows under every guess of the block is reported.
// archs: 90
__global__ void reverse(float *v) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = v[threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 'tile[255]', which thread 255 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE-8]]:17: note: with 256 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
