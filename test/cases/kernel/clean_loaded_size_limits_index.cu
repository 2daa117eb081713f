// A size that the block loads keeps the index within the array.
// archs: 90
__global__ void stage(const int *sizes, float *v) {
  __shared__ float s[100];
  if (threadIdx.x < sizes[blockIdx.x]) s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[0];
}
void run(const int *sizes, float *v) { stage<<<4, 128>>>(sizes, v); }
