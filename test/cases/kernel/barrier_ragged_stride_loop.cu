// A block-stride loop over a run-time length holds a barrier, so threads pass it unequally often.
// archs: 90
__global__ void pair_products(const float* x, float* total, int length) {
  __shared__ float ring[2][128];
  float acc = 0.f;
  int side = 0;
  for (int i = threadIdx.x; i < length; i += blockDim.x, side ^= 1) {
    ring[side][threadIdx.x] = x[i];
    __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 0 waits at this barrier, while thread 96 goes on without it [cuda-kernel-divergent-barrier]
    // CHECK-MESSAGES: [[@LINE+7]]:58: note: with 128 threads and length = 211, as launched here
    if (threadIdx.x > 0) acc += ring[side][threadIdx.x] * ring[side][threadIdx.x - 1];
  }
  for (int d = 16; d > 0; d /= 2) acc += __shfl_down_sync(0xffffffff, acc, d);
  if (threadIdx.x % 32 == 0) atomicAdd(total, acc);
}

void lag_one(const float* x, float* total, int length) { pair_products<<<1, 128>>>(x, total, length); }
