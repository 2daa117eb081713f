// archs: 75 80
template <int Width> __global__ void fill(int *out) { *out = Width; }
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
void dispatch(int width, int *out) {
  if (width == 1) fill<1><<<1, 1>>>(out); // expect: cuda-device-arch-abi 75
  // CHECK-MESSAGES: [[@LINE-1]]:19: error: the host launches 'fill<1>', which some device passes do not instantiate; the launch fails on sm_75 [cuda-device-arch-abi]
  if (width == 2) fill<2><<<1, 1>>>(out);
}
#endif
