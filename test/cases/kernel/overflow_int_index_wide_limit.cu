// An int index is compared with a size_t count.
// archs: 90
__global__ void k(char* a, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x; // expect: cuda-kernel-index-overflow 90
  // CHECK-MESSAGES: [[@LINE-1]]:11: warning: this index has 32 bits and its limit 64; for thread 255 of block 67108863 it would be 17179869183, which overflows [cuda-kernel-index-overflow]
  // CHECK-MESSAGES: [[@LINE+2]]:7: note: it is compared with the limit here
  // CHECK-MESSAGES: [[@LINE+3]]:29: note: with 67108864 blocks of 256 threads and n = 17179869184, as launched here
  if (i < n) a[i] = 0;
}
void f(char* a, size_t n) { k<<<(n + 255) / 256, 256>>>(a, n); }
