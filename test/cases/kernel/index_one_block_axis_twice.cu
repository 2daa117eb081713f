// Both coordinates come from blockIdx.x, in a grid of two dimensions.
// archs: 90
__global__ void clear(float *image, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.x * blockDim.y + threadIdx.y; // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:17: error: threadIdx.y is paired with blockIdx.x and nothing reads blockIdx.y, so the blocks along that axis all take the same elements [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+3]]:40: note: with 32 by 32 blocks of 16 by 16 threads and w = 512, h = 512, as launched here
  if (x < w && y < h) image[y * w + x] = 0;
}
void run(float *image, int w, int h) { clear<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, w, h); }
