// Only the first two warps call a function with a block barrier while the rest copy the payload.
// archs: 90
__device__ int pairOfWarpsSum(int v, int* slots) {
  for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffffu, v, d);
  if ((threadIdx.x & 31) == 0) slots[threadIdx.x >> 5] = v;
  __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 0 waits at this barrier, while thread 64 goes on without it [cuda-kernel-divergent-barrier]
  // CHECK-MESSAGES: [[@LINE+9]]:21: note: 'pairOfWarpsSum' is called here
  // CHECK-MESSAGES: [[@LINE+16]]:3: note: with 512 blocks of 256 threads, as launched here
  return slots[0] + slots[1];
}

__global__ void checksumAndCopy(const int* packets, int* sums, int* payloads) {
  __shared__ int slots[2];
  const int word = packets[blockIdx.x * 256 + threadIdx.x];
  if (threadIdx.x < 64) {
    const int sum = pairOfWarpsSum(word, slots);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
  } else {
    payloads[blockIdx.x * 192 + threadIdx.x - 64] = word;
  }
}

void unpack(const int* packets, int* sums, int* payloads, int count) {
  checksumAndCopy<<<count, 256>>>(packets, sums, payloads);
}
