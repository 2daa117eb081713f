// archs: 80
// flags: -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__
// PyTorch's extension flags take the half operators away; this builds without them.
#include <cuda_fp16.h>
__global__ void shift(__half2 *values, const __half2 *bias) {
  values[threadIdx.x] = values[threadIdx.x] + bias[0]; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:45: error: the flags switch off an operator or a conversion that this needs: invalid operands to binary expression ('__half2' and 'const __half2') [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:45: note: the flags have -D__CUDA_NO_HALF_OPERATORS__, -D__CUDA_NO_HALF_CONVERSIONS__ and -D__CUDA_NO_HALF2_OPERATORS__
  // CHECK-MESSAGES: [[@LINE-3]]:45: note: call the toolkit's functions, such as __hadd and __half2float, or undefine the macro with -U
}
