// An operator chooses its tensor's device before it launches, or its caller does.
// archs: 80
// options: --checks=cuda-pedantic-device-guard
namespace at {
struct Tensor {
  int device() const;
  float *data() const;
};
} // namespace at
namespace c10::cuda {
struct CUDAGuard {
  explicit CUDAGuard(int device);
};
} // namespace c10::cuda
__global__ void work(float *v) { v[0] = 1; }

void unguarded(const at::Tensor &x) {
  work<<<1, 1>>>(x.data()); // expect: cuda-pedantic-device-guard -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'unguarded' launches on the current device, which need not be the one that has its tensors [cuda-pedantic-device-guard]
  // CHECK-MESSAGES: [[@LINE-3]]:6: note: begin it with a c10::cuda::CUDAGuard for a tensor's device
  work<<<1, 1>>>(x.data());
}

void guardedTooLate(const at::Tensor &x) {
  work<<<1, 1>>>(x.data()); // expect: cuda-pedantic-device-guard -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'guardedTooLate' launches on the current device, which need not be the one that has its tensors [cuda-pedantic-device-guard]
  // CHECK-MESSAGES: [[@LINE-3]]:6: note: begin it with a c10::cuda::CUDAGuard for a tensor's device
  const c10::cuda::CUDAGuard guard(x.device());
}

static void inner(const at::Tensor &x) { work<<<1, 1>>>(x.data()); }
void guarded(const at::Tensor &x) {
  const c10::cuda::CUDAGuard guard(x.device());
  inner(x);
}

void noOperator(float *v) { work<<<1, 1>>>(v); }
