// A group's copy is read after a barrier, but before its wait.
// archs: 90
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;
__global__ void k(const int* in, int* o) {
  __shared__ int s[128];
  auto b = cg::this_thread_block();
  cg::memcpy_async(b, s, in, sizeof(int) * 128);
  b.sync();
  o[threadIdx.x] = s[threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[0]' before the copy by the group has been waited for [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-4]]:3: note: the copy starts here
  // CHECK-MESSAGES: [[@LINE+3]]:26: note: with 128 threads, as launched here
  cg::wait(b);
}
void f(int* a, int* d) { k<<<1, 128>>>(a, d); }
