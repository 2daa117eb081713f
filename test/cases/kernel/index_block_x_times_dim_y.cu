// The column multiplies blockIdx.x by blockDim.y in a block that is not square.
// archs: 90
__global__ void addRowBias(const float* in, const float* bias, float* out, int w, int h) {
  const int x = blockIdx.x * blockDim.y + threadIdx.x; // expect: cuda-kernel-thread-index 90
  // CHECK-MESSAGES: [[@LINE-1]]:17: error: blockIdx.x is scaled by blockDim.y, which is 8, but threadIdx.x has 32 values, so blocks 0 and 1 both take index 8 [cuda-kernel-thread-index]
  // CHECK-MESSAGES: [[@LINE+10]]:3: note: with 7 by 8 blocks of 32 by 8 threads and w = 200, h = 60, as launched here
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  out[y * w + x] = in[y * w + x] + bias[y];
}

void addBias(const float* in, const float* bias, float* out) {
  const int w = 200, h = 60;
  const dim3 block(32, 8);
  const dim3 grid((w + 31) / 32, (h + 7) / 8);
  addRowBias<<<grid, block>>>(in, bias, out, w, h);
}
