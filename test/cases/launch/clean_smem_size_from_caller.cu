// The shared size comes from a function in another file, so nothing is known against it.
// archs: 80
#include <cuda_runtime.h>

size_t palette_footprint(int colours);

__global__ void apply_palette(const float* palette, int colours, const int* index, float* out) {
  extern __shared__ float cached[];
  for (int c = threadIdx.x; c < colours; c += blockDim.x) cached[c] = palette[c];
  __syncthreads();
  out[threadIdx.x] = cached[index[threadIdx.x]];
}

void colour_line(const float* palette, int colours, const int* index, float* out, cudaStream_t stream) {
  const size_t footprint = palette_footprint(colours);
  apply_palette<<<1, 320, footprint, stream>>>(palette, colours, index, out);
}
