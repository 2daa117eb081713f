// The next iteration refills a tile that another warp's WMMA load still reads.
// archs: 90
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void product(const half *in, float *out, int steps) {
  __shared__ __align__(32) half tile[256];
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(c, 0.f);
  for (int step = 0; step < steps; ++step) {
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |    __syncthreads();
    tile[threadIdx.x] = in[step * 256 + threadIdx.x]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: thread 32 writes 'tile[32]', which warp 0 reads with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE+5]]:5: note: the read is here
    // CHECK-MESSAGES: [[@LINE+9]]:51: note: with 256 threads and steps = 512, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
    __syncthreads();
    load_matrix_sync(a, tile, 16);
    load_matrix_sync(b, tile, 16);
    mma_sync(c, a, b, c);
  }
  store_matrix_sync(out + threadIdx.x / 32 * 256, c, 16, mem_row_major);
}
void run(const half *in, float *out, int steps) { product<<<1, 256>>>(in, out, steps); }
