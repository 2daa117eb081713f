// The attribute needs the device's number, so these have no fix.
#include <cuda_runtime_api.h>
int given(const cudaDeviceProp &properties) {
  return properties.clockRate; // expect: cuda-toolkit-api -
}
int changed(int device) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, device);
  ++device;
  return properties.computeMode; // expect: cuda-toolkit-api -
}
int written() {
  cudaDeviceProp wanted;
  cudaGetDeviceProperties(&wanted, 0);
  wanted.deviceOverlap = 1; // expect: cuda-toolkit-api -
  return 0;
}
