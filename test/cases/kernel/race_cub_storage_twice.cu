// One CUB TempStorage serves two block reductions with no barrier between them.
// archs: 90
#include <cub/block/block_reduce.cuh>

template <int THREADS>
__global__ void dotAndNorm(const float* a, const float* b, float2* result) {
  using Reduce = cub::BlockReduce<float, THREADS>;
  __shared__ typename Reduce::TempStorage scratch;
  const int i = blockIdx.x * THREADS + threadIdx.x;
  const float x = a[i], y = b[i];
  const float dot = Reduce(scratch).Sum(x * y);
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  const float norm = Reduce(scratch).Sum(x * x); // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:22: error: this collective reuses 'scratch' while other threads may still be in the last one, with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:21: note: the last collective is here
  // CHECK-MESSAGES: [[@LINE+6]]:3: note: with 256 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
  if (threadIdx.x == 0) result[blockIdx.x] = make_float2(dot, norm);
}

void project(const float* a, const float* b, float2* result, int vectors) {
  dotAndNorm<256><<<vectors, 256>>>(a, b, result);
}
