// The CUB reduction is left on its default stream argument.
// archs: 80
#include <cub/device/device_reduce.cuh>

cudaError_t total_mass(const float* mass, float* total, int bodies, cudaStream_t stream) {
  size_t bytes = 0;
  void* workspace = nullptr;
  cub::DeviceReduce::Sum(nullptr, bytes, mass, total, bodies, stream);
  if (cudaError_t e = cudaMallocAsync(&workspace, bytes, stream)) return e;
  cudaError_t status = cub::DeviceReduce::Sum(workspace, bytes, mass, total, bodies); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:24: warning: 'Sum' works on the default stream, which need not keep in order with the one that 'total_mass' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-7]]:82: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  cudaError_t status = cub::DeviceReduce::Sum(workspace, bytes, mass, total, bodies, stream);
  cudaFreeAsync(workspace, stream);
  return status;
}
