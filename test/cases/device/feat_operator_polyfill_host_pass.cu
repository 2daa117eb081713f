// archs: 75 80
// A half operator for the host pass and old GPUs, in a namespace, is ambiguous with the toolkit's since CUDA 12.2.
#include <cuda_fp16.h>
namespace ops {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 530
__host__ __device__ inline __half operator+(const __half &a, const __half &b) { return __half(float(a) + float(b)); }
#endif
__global__ void add(__half *v) { v[0] = v[1] + v[2]; } // expect: cuda-device-arch-feature 75,80
// CHECK-MESSAGES: [[@LINE-1]]:46: error: this does not compile in the host's pass, where __CUDA_ARCH__ is not defined: use of overloaded operator '+' is ambiguous (with operand types '__half' and '__half'); this breaks the build for sm_75 and sm_80 [cuda-device-arch-feature]
// CHECK-MESSAGES: [[@LINE-2]]:46: note: a guard for old GPUs needs 'defined(__CUDA_ARCH__) &&', and one for new GPUs '!defined(__CUDA_ARCH__) ||'
}
