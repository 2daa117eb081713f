// The attribute needs the device's number, so these have no fix.
#include <cuda_runtime_api.h>
int given(const cudaDeviceProp &properties) {
  return properties.clockRate; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:21: error: 'cudaDeviceProp::clockRate' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:21: note: ask cudaDeviceGetAttribute for 'cudaDevAttrClockRate'
}
int changed(int device) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, device);
  ++device;
  return properties.computeMode; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:21: error: 'cudaDeviceProp::computeMode' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:21: note: ask cudaDeviceGetAttribute for 'cudaDevAttrComputeMode'
}
int written() {
  cudaDeviceProp wanted;
  cudaGetDeviceProperties(&wanted, 0);
  wanted.deviceOverlap = 1; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'cudaDeviceProp::deviceOverlap' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: ask cudaDeviceGetAttribute for 'cudaDevAttrGpuOverlap'
  return 0;
}
void cudaGetDevicePropertiesCached(cudaDeviceProp *);
int cached() {
  cudaDeviceProp properties;
  cudaGetDevicePropertiesCached(&properties);
  return properties.clockRate; // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:21: error: 'cudaDeviceProp::clockRate' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:21: note: ask cudaDeviceGetAttribute for 'cudaDevAttrClockRate'
}
