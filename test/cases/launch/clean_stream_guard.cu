// A guard makes the given stream current, and the operator launches on the current stream.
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
namespace cuda {
cudaStream_t getCurrentCUDAStream();
struct CUDAStreamGuard {
  explicit CUDAStreamGuard(cudaStream_t stream);
  ~CUDAStreamGuard();
};
}  // namespace cuda
}  // namespace at

__global__ void magnitude(float* x, int64_t n) {
  int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) x[i] = fabsf(x[i]);
}

void magnitude_on(const at::Tensor& x, cudaStream_t side) {
  if (x.numel() == 0) return;
  at::cuda::CUDAStreamGuard guard(side);
  magnitude<<<(x.numel() + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.numel());
}
