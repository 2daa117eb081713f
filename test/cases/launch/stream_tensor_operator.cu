// A PyTorch operator launches on the default stream instead of the current one.
// archs: 80
#include <cstdint>
#include <cuda_runtime.h>

namespace at {
struct Tensor {
  void* storage;
  int64_t elements;
  template <class T> T* data_ptr() const { return static_cast<T*>(storage); }
  int64_t numel() const { return elements; }
};
namespace cuda { cudaStream_t getCurrentCUDAStream(); }
}  // namespace at

__global__ void leaky(float* x, float slope, int64_t n) {
  int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n && x[i] < 0.f) x[i] *= slope;
}

void leaky_inplace(at::Tensor& x, double slope) {
  const int64_t n = x.numel();
  if (n == 0) return;
  leaky<<<(n + 255) / 256, 256>>>(x.data_ptr<float>(), float(slope), n); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'leaky' is launched on the default stream, which need not keep in order with PyTorch's current one [cuda-launch-stream]
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-3]]
  // CHECK-FIXES: |  leaky<<<(n + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), float(slope), n);
}
