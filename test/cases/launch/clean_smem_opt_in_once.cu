// The limit is raised once, in the initialiser of a static.
// archs: 80
#include <cuda_runtime.h>

constexpr int kTaps = 14000;

__global__ void delay_line(float* signal) {
  extern __shared__ float history[];
  for (int i = threadIdx.x; i < kTaps; i += blockDim.x) history[i] = signal[i];
  __syncthreads();
  for (int i = threadIdx.x; i < kTaps; i += blockDim.x) signal[i] += history[(i + 1) % kTaps];
}

bool add_echo(float* signal) {
  static const bool ready = [] {
    return cudaFuncSetAttribute(delay_line, cudaFuncAttributeMaxDynamicSharedMemorySize, 60 << 10) == cudaSuccess;
  }();
  if (!ready) return false;
  delay_line<<<1, 512, kTaps * sizeof(float)>>>(signal);
  return true;
}
