// One carved region is written while another is read, and the two do not overlap.
// archs: 90
__global__ void neighbourGaps(const int* in, int* out) {
  extern __shared__ int smem[];
  int* value = smem;
  int* gap = smem + blockDim.x;
  const unsigned t = threadIdx.x, next = (t + 1) % blockDim.x;
  value[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  gap[t] = value[next] - value[t];
  __syncthreads();
  value[t] = gap[next] - gap[t];
  out[blockIdx.x * blockDim.x + t] = value[t];
}

void secondDifference(const int* in, int* out, int rings) {
  const int threads = 160;
  neighbourGaps<<<rings, threads, 2 * threads * sizeof(int)>>>(in, out);
}
