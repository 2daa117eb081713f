// archs: 75 80
// Only the host's pass leaves out the bodies of a kernel's instances.
#include <cuda_bf16.h>
#include <mma.h>
using namespace nvcuda;
template <class T> __global__ void k(const T *p) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, T, wmma::row_major> tile; // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:66: error: 'nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, __nv_bfloat16, nvcuda::wmma::row_major>' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
}
void run(const __nv_bfloat16 *p) { k<<<1, 32>>>(p); }
