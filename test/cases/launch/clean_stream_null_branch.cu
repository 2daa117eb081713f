// The launch without a stream is reached only when the given stream is null.
// archs: 80
#include <cuda_runtime.h>

__global__ void flip_bits(unsigned* words, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) words[i] = ~words[i];
}

void complement(unsigned* words, int n, cudaStream_t stream = nullptr) {
  if (n <= 0) return;
  const int blocks = (n + 511) / 512;
  if (stream != nullptr) {
    flip_bits<<<blocks, 512, 0, stream>>>(words, n);
  } else {
    flip_bits<<<blocks, 512>>>(words, n);
  }
}
