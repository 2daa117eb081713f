// Many threads may raise one shared flag, and all of them store the same constant.
// archs: 90
__global__ void anyOverLimit(const float* v, float limit, int* verdict, int perBlock) {
  __shared__ bool exceeded;
  if (threadIdx.x == 0) exceeded = false;
  __syncthreads();
  for (int k = threadIdx.x; k < perBlock; k += blockDim.x) {
    if (v[blockIdx.x * perBlock + k] > limit) exceeded = true;
  }
  __syncthreads();
  if (threadIdx.x == 0) verdict[blockIdx.x] = exceeded;
}

void screen(const float* v, float limit, int* verdict, int batches, int perBlock) {
  anyOverLimit<<<batches, 256>>>(v, limit, verdict, perBlock);
}
