// The barrier of a tree reduction stands after the loop, so its steps are not ordered.
// archs: 90
__global__ void block_totals(const int* values, int* totals, int count) {
  extern __shared__ int cell[];
  const unsigned me = threadIdx.x;
  const int at = blockIdx.x * blockDim.x + me;
  cell[me] = at < count ? values[at] : 0;
  __syncthreads();
  for (unsigned half = blockDim.x >> 1; half != 0; half >>= 1)
    if (me < half) cell[me] += cell[me + half]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:32: error: thread 0 reads 'cell[128]', which thread 128 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-2]]:20: note: the write is here
    // CHECK-MESSAGES: [[@LINE+13]]:3: note: with 512 threads and count = 1024, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
    // CHECK-FIXES: replace [[@LINE-5]]
    // CHECK-FIXES: |    {
    // CHECK-FIXES: |      __syncthreads();
    // CHECK-FIXES: |      if (me < half) cell[me] += cell[me + half];
    // CHECK-FIXES: |    }
  __syncthreads();
  if (me == 0) totals[blockIdx.x] = cell[0];
}

void sum_blocks(const int* values, int* totals, int count) {
  const int threads = 512;
  block_totals<<<(count + threads - 1) / threads, threads, threads * sizeof(int)>>>(values, totals, count);
}
