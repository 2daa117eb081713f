// The next iteration refills the staged chunk while slower threads still read the last one.
// archs: 90
template <int CHUNK>
__global__ void matVec(const float* m, const float* x, float* y, int rows, int cols) {
  __shared__ float xs[CHUNK];
  const int r = blockIdx.x * CHUNK + threadIdx.x;
  float acc = 0.f;
  for (int base = 0; base < cols; base += CHUNK) {
    const int c = base + threadIdx.x;
    // CHECK-FIXES: insert after [[@LINE-1]]
    // CHECK-FIXES: |    __syncthreads();
    xs[threadIdx.x] = c < cols ? x[c] : 0.f; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 0 writes 'xs[0]', which thread 1 reads with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE+5]]:90: note: the read is here
    // CHECK-MESSAGES: [[@LINE+11]]:3: note: with 128 threads and rows = 256, cols = 256, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
    __syncthreads();
    if (r < rows) {
      for (int k = 0; k < CHUNK && base + k < cols; ++k) acc += m[r * cols + base + k] * xs[k];
    }
  }
  if (r < rows) y[r] = acc;
}

void multiply(const float* m, const float* x, float* y, int rows, int cols) {
  matVec<128><<<(rows + 127) / 128, 128>>>(m, x, y, rows, cols);
}
