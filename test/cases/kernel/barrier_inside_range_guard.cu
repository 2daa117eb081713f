// The barrier is inside the range guard, and the threads outside it go on to write the padding.
// archs: 90
constexpr int kBlock = 128;

__global__ void deltaEncode(const int* in, int* out, int n, int padded) {
  __shared__ int seen[kBlock];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  int delta = 0;
  if (i < n) {
    seen[threadIdx.x] = in[i];
    __syncthreads(); // expect: cuda-kernel-divergent-barrier 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 0 waits at this barrier, while thread 83 goes on without it [cuda-kernel-divergent-barrier]
    // CHECK-MESSAGES: [[@LINE+7]]:3: note: with 2 blocks of 128 threads and n = 211, padded = 214, as launched here
    delta = seen[threadIdx.x] - (threadIdx.x > 0 ? seen[threadIdx.x - 1] : 0);
  }
  if (i < padded) out[i] = delta;
}

void encode(const int* in, int* out, int n, int padded) {
  deltaEncode<<<(padded + kBlock - 1) / kBlock, kBlock>>>(in, out, n, padded);
}
