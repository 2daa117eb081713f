// A three-point stencil reads its neighbours' slots with no barrier after the stores.
// archs: 90
constexpr int kBlock = 128;

__global__ void smoothLine(const float* in, float* out, int n) {
  __shared__ float line[kBlock + 2];
  const int g = blockIdx.x * kBlock + threadIdx.x;
  const int l = threadIdx.x + 1;
  line[l] = g < n ? in[g] : 0.0f;
  if (threadIdx.x == 0) line[0] = g > 0 && g <= n ? in[g - 1] : 0.0f;
  if (threadIdx.x == kBlock - 1) line[kBlock + 1] = g + 1 < n ? in[g + 1] : 0.0f;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  if (g < n) {
    out[g] = line[l - 1] + 2.0f * line[l] + line[l + 1]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:14: error: thread 1 reads 'line[1]', which thread 0 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-8]]:3: note: the write is here
    // CHECK-MESSAGES: [[@LINE+6]]:3: note: with 128 threads and n = 256, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
  }
}

void smooth(const float* in, float* out, int n) {
  smoothLine<<<(n + kBlock - 1) / kBlock, kBlock>>>(in, out, n);
}
