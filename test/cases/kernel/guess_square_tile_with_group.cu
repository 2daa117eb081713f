// A block's group says nothing of warps, so the guess is square, and fits.
// archs: 90
#include <cooperative_groups.h>

__global__ void turn(float *v) {
  cooperative_groups::thread_block block = cooperative_groups::this_thread_block();
  __shared__ float patch[16][16];
  cooperative_groups::sync(block);
  patch[threadIdx.y][threadIdx.x] = v[threadIdx.y * 16 + threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.y * 16 + threadIdx.x] = patch[threadIdx.x][threadIdx.y]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:39: error: thread (1, 0) reads 'patch[1][0]', which thread (0, 1) writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE-10]]:17: note: with 16 by 16 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
