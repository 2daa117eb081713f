// The guard joins its two axes with && where || was meant.
// archs: 90
__global__ void k(float* a, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w && y >= h) return;
  a[y * w + x] = 0; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread (15, 15) of block (0, 1) writes 'a[976]' past the end: the guard stops only threads that are outside on both axes [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+3]]:34: note: with 2 by 2 blocks of 16 by 16 threads and w = 31, h = 31, as launched here
  // CHECK-MESSAGES: [[@LINE-4]]:17: note: the guard is here
}
void f(float* a, int w, int h) { k<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(a, w, h); }
