// The memory clock is read from a field that CUDA 13 has removed.
#include <cuda_runtime_api.h>

double peak_gigabytes_per_second(int device) {
  cudaDeviceProp props;
  if (cudaGetDeviceProperties(&props, device) != cudaSuccess) return 0.0;

  const double kilohertz = props.memoryClockRate; // expect: cuda-toolkit-api -
  const double bytes_per_cycle = 2.0 * props.memoryBusWidth / 8;
  return kilohertz * bytes_per_cycle / 1e6;
}
