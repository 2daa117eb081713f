// With its launch, the block is no guess, so threads far apart may be the fault.
// archs: 90
__global__ void fold(float *v) {
  __shared__ float ring[8];
  ring[threadIdx.x % 8] = v[threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 and thread 8 write different values to 'ring[0]' [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+5]]:26: note: with 64 threads, as launched here
  __syncthreads();
  v[threadIdx.x] = ring[threadIdx.x % 8];
}

void foldAll(float *v) { fold<<<1, 64>>>(v); }
