// A shuffle is given a width of 12, which is not a power of two.
// archs: 90
template <int GROUP>
__device__ float fromGroupLeader(float v) {
  return __shfl_sync(0xffffffffu, v, 0, GROUP); // expect: cuda-kernel-divergent-barrier 90
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: this shuffle's width is 12, and must be a power of two up to 32 [cuda-kernel-divergent-barrier]
  // CHECK-MESSAGES: [[@LINE+7]]:19: note: 'fromGroupLeader' is called here
  // CHECK-MESSAGES: [[@LINE+10]]:3: note: with 64 blocks of 32 threads, as launched here
}

__global__ void sinceJanuary(const float* monthly, float* change) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  const float v = monthly[i];
  change[i] = v - fromGroupLeader<12>(v);
}

void yearToDate(const float* monthly, float* change, int series) {
  sinceJanuary<<<series, 32>>>(monthly, change);
}
