// The memory clock is read from a field that CUDA 13 has removed.
#include <cuda_runtime_api.h>

double peak_gigabytes_per_second(int device) {
  cudaDeviceProp props;
  if (cudaGetDeviceProperties(&props, device) != cudaSuccess) return 0.0;

  const double kilohertz = props.memoryClockRate; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:34: error: 'cudaDeviceProp::memoryClockRate' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:34: note: ask cudaDeviceGetAttribute for 'cudaDevAttrMemoryClockRate'
  // CHECK-MESSAGES: safe fix: ask cudaDeviceGetAttribute for 'cudaDevAttrMemoryClockRate'
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  const double kilohertz = [](int device) { int value = 0; cudaDeviceGetAttribute(&value, cudaDevAttrMemoryClockRate, device); return value; }(device);
  const double bytes_per_cycle = 2.0 * props.memoryBusWidth / 8;
  return kilohertz * bytes_per_cycle / 1e6;
}
