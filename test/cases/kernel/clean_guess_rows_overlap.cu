// Rows overlap under every guess of the block, so each is wider than the kernel's own.
// archs: 90
__global__ void turn(float *v) {
  __shared__ float patch[6 * 6];
  patch[threadIdx.y * 6 + threadIdx.x] = v[threadIdx.y * 64 + threadIdx.x];
  __syncthreads();
  v[threadIdx.y * 64 + threadIdx.x] = patch[threadIdx.x * 6 + threadIdx.y];
}
