// The rows overlap only if the pitch is below the block's width, which no caller is seen to choose.
// archs: 90
__global__ void stage(float *v, int pitch, int second) {
  extern __shared__ float s[];
  float *other = s + second * pitch;
  s[threadIdx.y * pitch + threadIdx.x] = v[threadIdx.y * 64 + threadIdx.x];
  other[threadIdx.y * pitch + threadIdx.x] = 1.5f;
  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x] + other[threadIdx.x];
}
