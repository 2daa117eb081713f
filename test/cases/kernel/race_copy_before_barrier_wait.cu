// A copy is read before the wait on its cuda::barrier.
// archs: 90
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#include <cuda/barrier>
__global__ void k(int* d, int* o) {
  __shared__ int s[64]; __shared__ cuda::barrier<cuda::thread_scope_block> bar;
  auto b = cg::this_thread_block();
  if (threadIdx.x == 0) init(&bar, 64);
  b.sync();
  cuda::memcpy_async(b, s, d, 256, bar);
  o[threadIdx.x] = s[63 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[63]' before the copy by the group has been waited for [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: the copy starts here
  // CHECK-MESSAGES: [[@LINE+3]]:26: note: with 64 threads, as launched here
  bar.arrive_and_wait();
}
void f(int* d, int* o) { k<<<1, 64>>>(d, o); }
