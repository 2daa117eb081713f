// An index of float4 is guarded by the number of floats.
// archs: 90
__global__ void k(float4* a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = make_float4(0, 0, 0, 0); // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:14: error: thread 255 of block 3 writes 'a[1023]' past the 16000 bytes that the host allocates [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+2]]:73: note: with 4 blocks of 256 threads and n = 4000, as launched here
}
int main() { int n = 4000; float* a; cudaMalloc(&a, n * sizeof(float)); k<<<(n / 4 + 255) / 256, 256>>>((float4*)a, n); }
