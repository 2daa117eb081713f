// The driver's launches, in a file with no kernel.
#include <cuda.h>

void tooMuch(CUmodule module, void **arguments) {
  CUfunction f;
  cuModuleGetFunction(&f, module, "f");
  cuLaunchKernel(f, 1, 1, 1, 64, 1, 1, 65536, nullptr, arguments, nullptr); // expect: cuda-launch-shared-memory -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the launch asks for 65536 bytes of dynamic shared memory, and is refused: more than 49152 need an opt-in [cuda-launch-shared-memory]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: first call cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize
}

void handleOfUnknownOrigin(CUfunction f, void **arguments) {
  cuLaunchKernel(f, 1, 1, 1, 64, 1, 1, 65536, nullptr, arguments, nullptr);
}

void tall(CUfunction f, void **arguments) {
  CUlaunchConfig config = {};
  config.gridDimX = config.gridDimZ = config.blockDimY = config.blockDimZ = 1;
  config.gridDimY = 70000;
  config.blockDimX = 32;
  cuLaunchKernelEx(&config, f, arguments, nullptr); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the grid's y is 70000, above the limit of 65535, so the launch is refused [cuda-launch-shape]
}

void forgetsStream(CUfunction f, void **arguments, CUstream stream) {
  cuLaunchKernel(f, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: the kernel is launched on the default stream, which need not keep in order with the one that 'forgetsStream' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-3]]:61: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cuLaunchKernel(f, 1, 1, 1, 64, 1, 1, 0, stream, arguments, nullptr);
}

void copiesTooMuch(const float *from, size_t n) {
  CUdeviceptr to;
  cuMemAlloc(&to, n * sizeof(float));
  cuMemcpyHtoD(to, from, n * sizeof(double)); // expect: cuda-memory-size -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cuMemcpyHtoD' goes beyond the end of device memory [cuda-memory-size]
  // CHECK-MESSAGES: [[@LINE-3]]:3: note: it is allocated here
}
