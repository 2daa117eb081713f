// How often these loops repeat is a guess, so it does not show that an array is too short.
// archs: 90
template <int Rows> __global__ void weigh(const float *weights, float *out, int total) {
  float kept[4] = {};
  const int rows = min(total - int(blockIdx.y) * Rows, Rows);
  for (int row = 0; row < rows; ++row)
    kept[row] = weights[row];
  out[threadIdx.x] = kept[0] + kept[3];
}

__global__ void gather(const float *in, float *out) {
  float kept[4] = {};
  int count = 0;
  for (unsigned i = blockIdx.x * 4096 + threadIdx.x; i < (blockIdx.x + 1) * 4096; i += blockDim.x)
    kept[count++] = in[i];
  out[threadIdx.x] = kept[0] + kept[3];
}
