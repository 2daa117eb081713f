// The last warp of a reduction relies on volatile and lockstep, with no __syncwarp.
// archs: 90
__device__ __forceinline__ void finishInWarp(volatile float* s, unsigned t) {
#pragma unroll
  for (unsigned gap = 32; gap > 0; gap >>= 1) s[t] = s[t] + s[t + gap]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:47: error: thread 16 writes 's[16]', which thread 0 reads with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE+17]]:15: note: 'finishInWarp' is called here
  // CHECK-MESSAGES: [[@LINE-3]]:61: note: the read is here
  // CHECK-MESSAGES: [[@LINE+20]]:3: note: with 256 threads, as launched here
  // CHECK-MESSAGES: [[@LINE-5]]:47: note: since Volta, the threads of a warp do not run in step; put __syncwarp() between each read and write
}

template <unsigned N>
__global__ void energy(const float* signal, float* perBlock) {
  __shared__ float s[N];
  const unsigned t = threadIdx.x;
  const float v = signal[blockIdx.x * N + t];
  s[t] = v * v;
  __syncthreads();
  for (unsigned gap = N / 2; gap > 32; gap >>= 1) {
    if (t < gap) s[t] += s[t + gap];
    __syncthreads();
  }
  if (t < 32) finishInWarp(s, t);
  if (t == 0) perBlock[blockIdx.x] = s[0];
}

void frameEnergy(const float* signal, float* perBlock, int frames) {
  energy<256><<<frames, 256>>>(signal, perBlock);
}
