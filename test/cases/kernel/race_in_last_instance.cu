// Of many instances only the largest has a second warp.
// archs: 90
template <int N> __global__ void shift(float *v) {
  __shared__ float s[N];
  s[threadIdx.x] = v[threadIdx.x];
  __syncwarp();
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.x] = s[N - 1 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[63]', which thread 63 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-6]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+7]]:3: note: with 64 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void run(float *v) {
  shift<4><<<1, 4>>>(v);
  shift<8><<<1, 8>>>(v);
  shift<32><<<1, 32>>>(v);
  shift<64><<<1, 64>>>(v);
}
