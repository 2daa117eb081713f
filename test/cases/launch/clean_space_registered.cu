// The vector's storage is registered with CUDA before a kernel writes it.
// archs: 80
#include <cuda_runtime.h>
#include <vector>

__global__ void enumerate(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

std::vector<int> first_numbers(int n) {
  if (n <= 0) return {};
  std::vector<int> numbers(n);
  if (cudaHostRegister(numbers.data(), n * sizeof(int), cudaHostRegisterMapped) != cudaSuccess) return {};
  enumerate<<<(n + 255) / 256, 256>>>(numbers.data(), n);
  cudaDeviceSynchronize();
  cudaHostUnregister(numbers.data());
  return numbers;
}
