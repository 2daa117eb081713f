// A program that never changes device asks about device 0 in main.
// archs: 80
#include <cstdio>
#include <cuda_runtime.h>

__global__ void idle() {}

int main() {
  cudaDeviceProp props;
  if (cudaGetDeviceProperties(&props, 0) != cudaSuccess) return 1;
  std::printf("%s has %d multiprocessors\n", props.name, props.multiProcessorCount);
  idle<<<props.multiProcessorCount, 32>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}
