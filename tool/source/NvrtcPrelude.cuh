// What NVRTC knows before a source: the device's part of the toolkit's headers,
// and the little that it has of a standard library.
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;
typedef __builtin_va_list va_list;
#define NULL 0
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_end(list) __builtin_va_end(list)

#define __NV_BUILTIN_MOVE_FORWARD
#define __NV_BUILTIN_INITIALIZER_LIST
namespace std {
template <class T> __device__ constexpr __remove_reference_t(T) &&move(T &&t) {
  return static_cast<__remove_reference_t(T) &&>(t);
}
template <class T>
__device__ constexpr T &&forward(__remove_reference_t(T) &t) {
  return static_cast<T &&>(t);
}
template <class T> class initializer_list {
  const T *First = nullptr;
  size_t Size = 0;

public:
  constexpr size_t size() const { return Size; }
  constexpr const T *begin() const { return First; }
  constexpr const T *end() const { return First + Size; }
};
} // namespace std

// cuda_runtime.h itself needs headers that only NVRTC's library holds.
#define __CUDA_RUNTIME_H__
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#define CUDART_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
// clang-format off
#include <crt/host_config.h>
#include <builtin_types.h>
#include <library_types.h>
#include <nv/target>
#include <vector_functions.h>
#include <cuda_device_runtime_api.h>
#include <crt/common_functions.h>
#include <crt/device_functions.h>
#include <device_launch_parameters.h>
// clang-format on

#ifdef __CUDALINT_DEFAULT_DEVICE__
// executionSpace() looks for this name.
struct __cudalint_default_device;
#endif
