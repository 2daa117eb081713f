// The global index scales blockIdx.x by the number of blocks and not by the block's size.
// archs: 90
__device__ __forceinline__ int globalThread() {
  return blockIdx.x * gridDim.x + threadIdx.x; // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: blockIdx.x is scaled by gridDim.x, which is 2, but threadIdx.x has 256 values, so blocks 0 and 1 both take index 2 [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+5]]:17: note: 'globalThread' is called here
  // CHECK-MESSAGES: [[@LINE+9]]:3: note: with 2 blocks of 256 threads and first = 512, n = 512, as launched here
}

__global__ void iota(int* out, int first, int n) {
  const int i = globalThread();
  if (i < n) out[i] = first + i;
}

void fillSequence(int* out, int first, int n) {
  iota<<<(n + 255) / 256, 256>>>(out, first, n);
}
