// The guess of a single warp has no race, and does not speak for a kernel that indexes warps.
// archs: 90
__global__ void total(const float *in, float *out) {
  __shared__ float part[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0) part[warp] = in[threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  if (lane < blockDim.x / 32) out[threadIdx.x] = part[lane]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:50: error: thread 1 reads 'part[1]', which thread 32 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:18: note: the write is here
  // CHECK-MESSAGES: [[@LINE-9]]:17: note: with 256 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
