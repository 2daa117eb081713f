// archs: 75 80
// A half operator for the host pass and old GPUs, in a namespace, is ambiguous with the toolkit's since CUDA 12.2.
#include <cuda_fp16.h>
namespace ops {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 530
__host__ __device__ inline __half operator+(const __half &a, const __half &b) { return __half(float(a) + float(b)); }
#endif
__global__ void add(__half *v) { v[0] = v[1] + v[2]; } // expect: cuda-device-arch-feature 75,80
}
