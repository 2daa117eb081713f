// Out-of-range threads return before the barrier and do nothing more.
// archs: 90
constexpr int kBlock = 128;

__global__ void markRunStarts(const int* keys, int* starts, int n) {
  __shared__ int local[kBlock];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= n) return;
  local[threadIdx.x] = keys[i];
  __syncthreads();
  starts[i] = threadIdx.x == 0 || local[threadIdx.x - 1] != local[threadIdx.x];
}

void findRuns(const int* keys, int* starts, int n) {
  markRunStarts<<<(n + kBlock - 1) / kBlock, kBlock>>>(keys, starts, n);
}
