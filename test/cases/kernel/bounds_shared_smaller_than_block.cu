// All 256 threads of the block store into a shared table of 64 entries.
// archs: 90
constexpr int kPalette = 64;
constexpr int kThreads = 256;

__global__ void colourise(const unsigned* palette, const unsigned char* index, unsigned* rgba, int n) {
  __shared__ unsigned colours[kPalette];
  colours[threadIdx.x] = palette[threadIdx.x % kPalette]; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 64 writes 'colours[64]', beyond the end of its 256 bytes [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE-3]]:23: note: it is declared here
  // CHECK-MESSAGES: [[@LINE+7]]:3: note: with 2 blocks of 256 threads and n = 512, as launched here
  __syncthreads();
  const int p = blockIdx.x * kThreads + threadIdx.x;
  if (p < n) rgba[p] = colours[index[p] % kPalette];
}

void paint(const unsigned* palette, const unsigned char* index, unsigned* rgba, int n) {
  colourise<<<(n + kThreads - 1) / kThreads, kThreads>>>(palette, index, rgba, n);
}
