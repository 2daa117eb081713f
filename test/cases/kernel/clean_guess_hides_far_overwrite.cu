// The cost of dropping a guess: threads 0 and 8 do overwrite each other in a block that has both.
// Only the launch tells, as in race_far_overwrite.cu.
// archs: 90
__global__ void fold(float *v) {
  __shared__ float ring[8];
  ring[threadIdx.x % 8] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = ring[threadIdx.x % 8];
}
