// A fragment of 8 by 32 by 16 loads 8 rows of 16, which the array just holds.
// archs: 90
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void load(half *out) {
  __shared__ __align__(32) half tile[8][16];
  fragment<matrix_a, 8, 32, 16, half, row_major> a;
  load_matrix_sync(a, &tile[0][0], 16);
  out[threadIdx.x] = a.x[0];
}
void run(half *out) { load<<<1, 32>>>(out); }
