// What nvcc knows before it reads a file: the toolkit's own headers, with the
// CUDA keywords as annotations, and the functions built into its front end.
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

// nvcc folds these in constant expressions. The attribute makes each an
// overload that is preferred to the C library's.
#define __cudalint_folded(type, name)                                          \
  __host__ __device__ constexpr type name(type x)                              \
      __attribute__((enable_if(true, "")))
__cudalint_folded(int, abs) { return x < 0 ? -x : x; }
__cudalint_folded(double, ceil) { return (long long)x + (x > (long long)x); }

#include <cuda_runtime.h>

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#ifdef __CUDACC_DEVICE_ATOMIC_BUILTINS__
#define __cudalint_fetch(name)                                                 \
  template <class T, class... U> __device__ T __nv_atomic_##name(T *, U...);
#define __cudalint_update(name)                                                \
  __cudalint_fetch(fetch_##name) template <class... U>                         \
  __device__ void __nv_atomic_##name(U...);
// clang-format off
__cudalint_update(add) __cudalint_update(sub) __cudalint_update(and)
__cudalint_update(or) __cudalint_update(xor) __cudalint_update(min)
__cudalint_update(max) __cudalint_fetch(load_n) __cudalint_fetch(exchange_n)
template <class... U> __device__ void __nv_atomic_load(U...);
template <class... U> __device__ void __nv_atomic_store(U...);
template <class... U> __device__ void __nv_atomic_store_n(U...);
template <class... U> __device__ void __nv_atomic_exchange(U...);
template <class... U> __device__ void __nv_atomic_thread_fence(U...);
template <class... U> __device__ bool __nv_atomic_compare_exchange(U...);
template <class... U> __device__ bool __nv_atomic_compare_exchange_n(U...);
#endif

// DialectHooks gives these PyTorch's names where its headers are missing.
#define __cudalint_check(condition, ...) do { if (!(condition)) throw 0; } while (false)
#define __cudalint_fail(...) throw 0
// clang-format on
