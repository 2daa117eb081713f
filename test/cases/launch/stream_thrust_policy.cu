// Thrust is called with the plain device policy between two pieces of work on the given stream.
// archs: 80
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

struct Twice {
  __host__ __device__ int operator()(int v) const { return 2 * v; }
};

void double_into(const int* source, int* work, int* result, size_t n, cudaStream_t stream) {
  cudaMemcpyAsync(work, source, n * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  thrust::transform(thrust::device, work, work + n, work, Twice{}); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'transform' works on the default stream, which need not keep in order with the one that 'double_into' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-4]]:84: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  thrust::transform(thrust::cuda::par.on(stream), work, work + n, work, Twice{});
  cudaMemcpyAsync(result, work, n * sizeof(int), cudaMemcpyDeviceToDevice, stream);
}
