// The kernel opts in to 256 KiB, which none of its targets has.
// archs: 80 90
#include <cuda_runtime.h>

constexpr int kCodes = 1 << 16;

__global__ void count_codes(const unsigned short* codes, int n, unsigned* counts) {
  extern __shared__ unsigned tally[];
  for (int c = threadIdx.x; c < kCodes; c += blockDim.x) tally[c] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(&tally[codes[i]], 1u);
  __syncthreads();
  for (int c = threadIdx.x; c < kCodes; c += blockDim.x) counts[c] = tally[c];
}

void code_histogram(const unsigned short* codes, int n, unsigned* counts) {
  const int bytes = kCodes * sizeof(unsigned);
  cudaFuncSetAttribute(count_codes, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  count_codes<<<1, 1024, bytes>>>(codes, n, counts); // expect: cuda-launch-shared-memory 80,90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 262144 bytes of dynamic shared memory; the launch is refused on sm_80 and sm_90 [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: a block on sm_80 can have 166912; ask cudaDevAttrMaxSharedMemoryPerBlockOptin, and use less
}
