// The limit is raised for one instantiation, and the other is launched.
// archs: 80
#include <cuda_runtime.h>

constexpr int kWindow = 15 * 1024;
constexpr int kWindowBytes = kWindow * sizeof(int);

template <bool Doubled>
__global__ void reverse_window(int* data) {
  extern __shared__ int window[];
  for (int i = threadIdx.x; i < kWindow; i += blockDim.x) window[i] = data[i];
  __syncthreads();
  for (int i = threadIdx.x; i < kWindow; i += blockDim.x) data[i] = window[kWindow - 1 - i] * (Doubled ? 2 : 1);
}

void reverse_doubled(int* data, cudaStream_t stream) {
  cudaFuncSetAttribute(reverse_window<false>, cudaFuncAttributeMaxDynamicSharedMemorySize, kWindowBytes);
  reverse_window<true><<<1, 512, kWindowBytes, stream>>>(data); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 61440 bytes of dynamic shared memory, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: this opt-in is for another instance
}
