// Two buffers alternate, so one barrier in each iteration is enough.
// archs: 90
constexpr int kChunk = 64;

__global__ void allPairs(const float* sources, const float* targets, float* field, int chunks) {
  __shared__ float stage[2][kChunk];
  const int me = blockIdx.x * kChunk + threadIdx.x;
  const float here = targets[me];
  float sum = 0.f;
  for (int c = 0; c < chunks; ++c) {
    float* current = stage[c & 1];
    current[threadIdx.x] = sources[c * kChunk + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < kChunk; ++k) sum += fabsf(current[k] - here);
  }
  field[me] = sum;
}

void distances(const float* sources, const float* targets, float* field, int chunks) {
  allPairs<<<chunks, kChunk>>>(sources, targets, field, chunks);
}
