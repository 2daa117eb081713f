// The barrier sits inside an optional step, so without that option the taps are read unordered.
// archs: 90
constexpr int kTaps = 16;

__global__ void fir(const float* x, const float* taps, const float* window, float* y, int n) {
  __shared__ float h[kTaps];
  if (threadIdx.x < kTaps) h[threadIdx.x] = taps[threadIdx.x];
  if (window != nullptr) {
    if (threadIdx.x < kTaps) h[threadIdx.x] *= window[threadIdx.x];
    __syncthreads();
  }
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float acc = 0.f;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  for (int k = 0; k < kTaps && k <= i; ++k)
    acc += h[k] * x[i - k]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:12: error: thread 1 reads 'h[0]', which thread 0 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-13]]:28: note: the write is here
    // CHECK-MESSAGES: [[@LINE-16]]:17: note: with 256 threads and window = null, n = 512, which nothing in this file rules out
    // CHECK-MESSAGES: safe fix: insert a barrier
  y[i] = acc;
}
