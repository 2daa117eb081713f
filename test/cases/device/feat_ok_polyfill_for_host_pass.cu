// archs: 75 80
// flags: -ptx
#include <cuda_fp16.h>

#if __CUDA_ARCH__ < 750
__device__ __forceinline__ __half __hmax_nan(__half a, __half b) { return a; }
#endif

__global__ void largest(__half *values) { values[0] = __hmax_nan(values[0], values[1]); }
