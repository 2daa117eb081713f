// Device 0 is asked about in one function, and a kernel is launched in another.
// archs: 80
#include <cstdio>
__global__ void work() {}

class Plan {
  int processors;

public:
  Plan() {
    cudaDeviceProp gpu;
    cudaGetDeviceProperties(&gpu, 0); // expect: cuda-launch-device -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: this asks about device 0, but the kernels run on the current device, which may be another kind [cuda-launch-device]
    // CHECK-MESSAGES: [[@LINE+4]]:16: note: a kernel is launched here
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: ask about the device that cudaGetDevice gives
    processors = gpu.multiProcessorCount;
  }
  void run() { work<<<processors, 32>>>(); }
};

int ofCurrent() {
  int device = 0, processors = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  return processors;
}

int ofAll(int count) {
  int most = 0;
  for (int device = 0; device < count; ++device)
    cudaDeviceGetAttribute(&most, cudaDevAttrMultiProcessorCount, device);
  return most;
}

void report() {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  puts(gpu.name);
}
