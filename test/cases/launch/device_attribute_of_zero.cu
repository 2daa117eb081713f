// The grid is sized from device 0, whichever device the launch runs on.
// archs: 80
#include <cuda_runtime.h>

__global__ void fill(float* v, size_t n, float value) {
  const size_t stride = size_t(gridDim.x) * blockDim.x;
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += stride) v[i] = value;
}

void fill_buffer(float* v, size_t n, float value, cudaStream_t stream) {
  int processors = 1;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0); // expect: cuda-launch-device -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: this asks about device 0, but the kernels run on the current device, which may be another kind [cuda-launch-device]
  // CHECK-MESSAGES: [[@LINE+2]]:3: note: a kernel is launched here
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: ask about the device that cudaGetDevice gives
  fill<<<processors * 4, 256, 0, stream>>>(v, n, value);
}
