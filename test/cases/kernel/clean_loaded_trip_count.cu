// The loop around the barriers runs between bounds that the whole block loads from the same addresses.
// archs: 90
__global__ void rowAffinity(const int* __restrict__ rowPtr, const float* __restrict__ vals, float* out) {
  __shared__ float batch[64];
  const int begin = rowPtr[blockIdx.x], end = rowPtr[blockIdx.x + 1];
  float acc = 0.f;
  for (int at = begin; at < end; at += 64) {
    const int have = min(64, end - at);
    if (threadIdx.x < have) batch[threadIdx.x] = vals[at + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < have; ++k) acc += batch[k] * threadIdx.x;
    __syncthreads();
  }
  out[blockIdx.x * 64 + threadIdx.x] = acc;
}

void affinities(const int* rowPtr, const float* vals, float* out, int rows) {
  rowAffinity<<<rows, 64>>>(rowPtr, vals, out);
}
