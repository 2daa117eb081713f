// The end of every prelude: the functions that are built into the front end.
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
