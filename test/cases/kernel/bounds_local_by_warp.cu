// A local array with one weight for each of four warps is indexed in a block of eight warps.
// archs: 90
__global__ void weighBands(const float* in, float* out, float base) {
  float weight[4];
  for (int b = 0; b < 4; ++b) weight[b] = base * (b + 1);
  const int band = threadIdx.x / 32;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * weight[band]; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 128 reads 'weight[4]', beyond the end of its 16 bytes [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE-6]]:9: note: it is declared here
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 512 blocks of 256 threads, as launched here
}

void weighSpectra(const float* in, float* out, float base, int spectra) {
  const dim3 threads(256);
  weighBands<<<spectra, threads>>>(in, out, base);
}
