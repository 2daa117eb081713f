// archs: 80
// flags: -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__
// PyTorch's extension flags take the half operators away; this builds without them.
#include <cuda_fp16.h>
__global__ void shift(__half2 *values, const __half2 *bias) {
  values[threadIdx.x] = values[threadIdx.x] + bias[0]; // expect: cuda-toolkit-api -
}
