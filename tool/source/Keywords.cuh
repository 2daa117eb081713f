// The start of every prelude: CUDA's keywords as annotations.
#pragma clang system_header

// Clang has a built-in of this name that only its own device code may call.
#define __syncthreads __nv_syncthreads

#define __NV_NO_HOST_COMPILER_CHECK
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#undef __location__
#undef __global__
#undef __shared__
#undef __launch_bounds__
#undef __cluster_dims__
#undef __block_size__
#define __location__(a) __attribute__((annotate("cuda." #a)))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((cudalint_shared))
#define __launch_bounds__(...)                                                 \
  __attribute__((annotate("cuda.launch_bounds", __VA_ARGS__)))
#define __cluster_dims__(...)                                                  \
  __attribute__((annotate("cuda.cluster_dims", ##__VA_ARGS__)))
#define __block_size__(...) __attribute__((annotate("cuda.block_size")))

template <class... U> __device__ void __nv_tex_surf_handler(U...);
