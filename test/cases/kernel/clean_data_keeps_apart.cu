// Loaded data decides about both accesses, and may keep them apart.
// archs: 90
__global__ void pick(const int *owner, int *out) {
  __shared__ int winner;
  if (owner[threadIdx.x]) winner = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = winner;
}
void run(const int *owner, int *out) { pick<<<1, 64>>>(owner, out); }
