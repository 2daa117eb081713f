// The loop over rows has the stride of the columns.
// archs: 90
__global__ void k(float* a, int w, int h) {
  for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < h; y += gridDim.x * blockDim.x) // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:62: error: this loop's stride is 256, but the grid spans 32, so some elements are left out [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+3]]:34: note: with 8 by 4 blocks of 32 by 8 threads and w = 512, h = 512, as launched here
    for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < w; x += gridDim.x * blockDim.x) a[y * w + x] += 1;
}
void f(float* a, int w, int h) { k<<<dim3(8, 4), dim3(32, 8)>>>(a, w, h); }
