// A second call of a block reduction overwrites partial sums that the first call's readers still need.
// archs: 90
constexpr int kWarps = 8;

__device__ float sumOverBlock(float v, float* partial) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor_sync(0xffffffffu, v, d);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = v; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:30: error: thread 0 writes 'partial[0]', which thread 32 reads with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+18]]:24: note: 'sumOverBlock' is called here
  // CHECK-MESSAGES: [[@LINE+6]]:45: note: the read is here
  // CHECK-MESSAGES: [[@LINE+13]]:23: note: 'sumOverBlock' is called here
  // CHECK-MESSAGES: [[@LINE+19]]:58: note: with 256 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
  __syncthreads();
  float total = 0.f;
  for (int w = 0; w < kWarps; ++w) total += partial[w];
  return total;
}

__global__ void moments(const float* in, float* out) {
  __shared__ float partial[kWarps];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float v = in[i];
  const float first = sumOverBlock(v, partial);
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  const float second = sumOverBlock(v * v, partial);
  out[i] = second - first;
}

void rowMoments(const float* in, float* out, int rows) { moments<<<rows, kWarps * 32>>>(in, out); }
