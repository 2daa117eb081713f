// The buffer holds one offset for each row, and the copy brings one more.
#include <cuda_runtime.h>

int* upload_offsets(const int* offsets, size_t rows) {
  const size_t reserved = rows * sizeof(int);
  const size_t needed = (rows + 1) * sizeof(int);
  int* copy = nullptr;
  if (cudaMalloc(&copy, reserved) != cudaSuccess) return nullptr;
  cudaMemcpy(copy, offsets, needed, cudaMemcpyHostToDevice); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMemcpy' goes 4 bytes beyond the end of device memory [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:7: note: it is allocated here
  return copy;
}
