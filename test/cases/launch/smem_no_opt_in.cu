// A tile of 56 KiB is asked for without raising the kernel's limit.
// archs: 80
#include <cuda_runtime.h>

constexpr int kRows = 112, kCols = 128;

__global__ void flip_tile(float* tile) {
  extern __shared__ float held[];
  for (int i = threadIdx.x; i < kRows * kCols; i += blockDim.x) held[i] = tile[i];
  __syncthreads();
  for (int i = threadIdx.x; i < kRows * kCols; i += blockDim.x) tile[i] = -held[kRows * kCols - 1 - i];
}

cudaError_t flip(float* tile, cudaStream_t stream) {
  const size_t bytes = sizeof(float) * kRows * kCols;
  void* args[] = {&tile};
  return cudaLaunchKernel((const void*)flip_tile, 1, 256, args, bytes, stream); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: the launch asks for 57344 bytes of dynamic shared memory, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: first call cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize
}
