// The loop starts at the global index and steps by one block.
// archs: 90
__global__ void bump(int *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x) ++v[i]; // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:62: error: this loop's stride is 128, but the grid spans 1024, so several threads take the same element [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+2]]:27: note: with 8 blocks of 128 threads and n = 256, as launched here
}
void run(int *v, int n) { bump<<<8, 128>>>(v, n); }
