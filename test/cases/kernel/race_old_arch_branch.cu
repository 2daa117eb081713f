// Only the branch for architectures before sm_80 lacks the barrier after the per-warp stores.
// archs: 75 90
__global__ void tally(const unsigned* votes, unsigned* totals) {
  __shared__ unsigned per_warp[4];
  unsigned v = votes[blockIdx.x * 128 + threadIdx.x];
  const int warp = threadIdx.x >> 5, lane = threadIdx.x & 31;
#if __CUDA_ARCH__ >= 800
  v = __reduce_add_sync(~0u, v);
  if (lane == 0) per_warp[warp] = v;
  __syncthreads();
#else
  for (int step = 16; step; step >>= 1) v += __shfl_down_sync(~0u, v, step);
  if (lane == 0) per_warp[warp] = v;
#endif
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |  __syncthreads();
  if (threadIdx.x == 0)
    totals[blockIdx.x] = per_warp[0] + per_warp[1] + per_warp[2] + per_warp[3]; // expect: cuda-kernel-shared-race 75
    // CHECK-MESSAGES: [[@LINE-1]]:40: error: thread 0 reads 'per_warp[1]', which thread 32 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-7]]:18: note: the write is here
    // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 128 threads, as launched here
    // CHECK-MESSAGES: unsafe fix: insert a barrier
}

void tally_districts(const unsigned* votes, unsigned* totals, int districts) {
  tally<<<districts, 128>>>(votes, totals);
}
