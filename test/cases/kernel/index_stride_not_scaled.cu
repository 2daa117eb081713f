// The start is scaled for four elements, and the stride is not.
// archs: 90
__global__ void k(float* a, int n) {
  for (int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4; i + 3 < n; i += gridDim.x * blockDim.x) // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:72: error: this loop's stride is 8192, but the grid spans 32768, so several threads take the same element [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+3]]:27: note: with 32 blocks of 256 threads and n = 8196, as launched here
    for (int j = 0; j < 4; ++j) a[i + j] += 1;
}
void f(float* a, int n) { k<<<32, 256>>>(a, n); }
