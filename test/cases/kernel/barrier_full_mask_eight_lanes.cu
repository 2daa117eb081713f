// Eight lanes shuffle with a full mask while the other lanes of their warp wait at the block barrier.
// archs: 90
__global__ void centre(float* data) {
  __shared__ float part[8];
  __shared__ float total;
  const int i = blockIdx.x * 256 + threadIdx.x;
  float v = data[i];
  for (int o = 16; o > 0; o >>= 1) v += __shfl_xor_sync(0xffffffff, v, o);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = v;
  __syncthreads();
  if (threadIdx.x < 8) {
    float p = part[threadIdx.x];
    for (int o = 4; o > 0; o >>= 1) p += __shfl_xor_sync(0xffffffff, p, o); // expect: cuda-kernel-divergent-barrier 90
    // CHECK-MESSAGES: [[@LINE-1]]:42: error: thread 0 waits here for thread 8, which the mask 0xffffffff names and which does not make this call [cuda-kernel-divergent-barrier]
    // CHECK-MESSAGES: [[@LINE+4]]:3: note: thread 8 waits here instead
    // CHECK-MESSAGES: [[@LINE+7]]:42: note: with 512 blocks of 256 threads, as launched here
    if (threadIdx.x == 0) total = p;
  }
  __syncthreads();
  data[i] -= total / 256;
}

void centreRows(float* data, int rows) { centre<<<rows, 256>>>(data); }
