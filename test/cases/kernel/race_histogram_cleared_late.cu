// Bins are counted into while other threads may still be clearing them.
// archs: 90
#include <cstdint>

static constexpr int BINS = 256;

__global__ void countBytes(const uint8_t* data, int n, unsigned* histogram) {
  __shared__ unsigned bins[BINS];
  for (int b = threadIdx.x; b < BINS; b += blockDim.x) bins[b] = 0;

// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[data[i]], 1u); // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 0 atomically updates 'bins[32]', which thread 32 writes with no barrier between, as with any element that the data may choose [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-7]]:56: note: the write is here
    // CHECK-MESSAGES: [[@LINE+8]]:3: note: with 128 threads and n = 256, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
  __syncthreads();

  for (int b = threadIdx.x; b < BINS; b += blockDim.x) atomicAdd(&histogram[b], bins[b]);
}

void byteHistogram(const uint8_t* data, int n, unsigned* histogram) {
  countBytes<<<8, 128>>>(data, n, histogram);
}
