// The first iteration needs no guess of how many there are.
// archs: 90
__global__ void blend(const float *in, float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    float taps[4];
    for (int k = 0; k <= 4; ++k)
      taps[k] = in[i + k]; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: thread 0 writes 'taps[4]', beyond the end of its 16 bytes [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE-4]]:11: note: it is declared here
  // CHECK-MESSAGES: [[@LINE-7]]:17: note: with 256 threads and n = 512, which nothing in this file rules out
    out[i] = taps[0] + taps[3];
  }
}
