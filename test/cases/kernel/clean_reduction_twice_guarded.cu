// A block reduction can be called twice because it begins with a barrier of its own.
// archs: 90
__device__ __forceinline__ float warpSum(float x) {
  for (int m = 16; m > 0; m >>= 1) x += __shfl_xor_sync(0xffffffffu, x, m);
  return x;
}

__device__ float blockSum(float x) {
  static __shared__ float lanes[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  x = warpSum(x);
  __syncthreads();
  if (lane == 0) lanes[warp] = x;
  __syncthreads();
  return warpSum(lane < blockDim.x / 32 ? lanes[lane] : 0.f);
}

__global__ void spread(const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float sum = blockSum(in[i]);
  const float squares = blockSum(in[i] * in[i]);
  out[i] = squares - sum;
}

void rowSpread(const float* in, float* out, int rows) { spread<<<rows, 256>>>(in, out); }
