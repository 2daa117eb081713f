// The allocation has one byte for each of the doubles that the kernel writes.
// archs: 80
#include <cuda_runtime.h>

__global__ void set_all(double* v, double value, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = value;
}

double* constant_field(int points, double value) {
  if (points <= 0) return nullptr;
  double* field = nullptr;
  cudaMalloc((void**)&field, points); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaMalloc' takes bytes, and this is a count of elements that have 8 each [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE+1]]:14: note: the kernel is given the same count here
  if (field) set_all<<<(points + 255) / 256, 256>>>(field, value, points);
  return field;
}
