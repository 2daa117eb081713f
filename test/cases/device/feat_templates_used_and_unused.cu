// archs: 75 80 90
// nvcc reads a template's body when it is first instantiated.
template <int Width>
__device__ int never_called(int x) {
  return __reduce_add_sync(~0u, x) + Width;
}

template <int Width>
__device__ int called_under_guard(int x) {
  auto sum = [](int y) { return __reduce_add_sync(~0u, y); };
  return sum(x) + Width;
}

template <int Width>
__device__ int called(int x) {
  return __reduce_min_sync(~0u, x) + Width; // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: '__reduce_min_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
}

template <int Width>
__device__ auto deduced(int x) {
  return __reduce_or_sync(~0u, x); // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: '__reduce_or_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
}

template <class T>
struct Warp {
  __device__ T unused(int x) { return __reduce_max_sync(~0u, x); }
  __device__ T used(int x) { return __reduce_and_sync(~0u, x); } // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:37: error: '__reduce_and_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
  template <class U>
  __device__ U nested(int x);
};

template <class T>
template <class U>
__device__ U Warp<T>::nested(int x) {
  return __reduce_xor_sync(~0u, x); // expect: cuda-device-arch-feature 75
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: '__reduce_xor_sync' needs sm_80 or newer (#if __CUDA_ARCH__ >= 800); this breaks the build for sm_75 [cuda-device-arch-feature]
}

__global__ void total(int* out) {
#if __CUDA_ARCH__ >= 800
  out[0] = called_under_guard<32>(out[0]);
#endif
  out[1] = called<32>(out[1]);
  out[2] = deduced<32>(out[2]);
  out[3] = Warp<int>().used(out[3]);
  out[4] = Warp<int>().nested<int>(out[4]);
}
