// A square block takes both coordinates from threadIdx.x.
// archs: 90
__global__ void k(float* a, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.x; // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:11: error: blockDim.y is paired with threadIdx.x and nothing reads threadIdx.y, so the threads along that axis all take the same element [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+3]]:34: note: with 32 by 32 blocks of 16 by 16 threads and w = 512, h = 512, as launched here
  if (x < w && y < h) a[y * w + x] = 1;
}
void f(float* a, int w, int h) { k<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(a, w, h); }
