// A tile of 16 orders its own lanes, and not the other half of the warp.
// archs: 90
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int* d) {
  __shared__ int s[64];
  auto t = cg::tiled_partition<16>(cg::this_thread_block());
  s[threadIdx.x] = d[threadIdx.x];
  t.sync();
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  d[threadIdx.x] = s[threadIdx.x ^ 16]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[16]', which thread 16 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-6]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+3]]:18: note: with 64 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void f(int* d) { k<<<1, 64>>>(d); }
