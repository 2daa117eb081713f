// Whole warps take different branches, and each branch passes exactly one barrier.
// archs: 90
__global__ void combinePairs(const float* in, float* out) {
  __shared__ float handed[2][32];
  const int pair = threadIdx.y / 2;
  const float v = in[(blockIdx.x * 4 + threadIdx.y) * 32 + threadIdx.x];
  if (threadIdx.y % 2 == 0) {
    __syncthreads();
    out[(blockIdx.x * 2 + pair) * 32 + threadIdx.x] = v + handed[pair][threadIdx.x];
  } else {
    handed[pair][threadIdx.x] = v;
    __syncthreads();
  }
}

void combine(const float* in, float* out, int blocks) { combinePairs<<<blocks, dim3(32, 4)>>>(in, out); }
