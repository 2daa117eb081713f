// One warp reads the matrix that another stores.
// archs: 90
#include <mma.h>
using namespace nvcuda;
__global__ void k(float* o) {
  __shared__ __align__(32) float c[2][256];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> acc;
  wmma::fill_fragment(acc, o[999]);
  wmma::store_matrix_sync(c[threadIdx.x / 32], acc, 16, wmma::mem_row_major);
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += 64)
    o[i] = c[0][i] + c[1][i]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:12: error: thread 32 reads 'c[0][32]', which warp 0 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-6]]:3: note: the write is here
    // CHECK-MESSAGES: [[@LINE+3]]:20: note: with 64 threads, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
}
void f(float* d) { k<<<1, 64>>>(d); }
