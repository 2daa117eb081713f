// Thrust chooses the device by a policy, or by its iterators.
// archs: 80
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

void forgets(float *v, float *host, int n, cudaStream_t s) {
  thrust::device_ptr<float> first = thrust::device_pointer_cast(v);
  thrust::fill(first, first + n, 1.f); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'fill' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-4]]:57: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  thrust::fill(thrust::cuda::par.on(s), first, first + n, 1.f);
  thrust::fill(thrust::cuda::par, v, v + n, 1.f); // expect: cuda-launch-stream -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: 'fill' works on the default stream, which need not keep in order with the one that 'forgets' is given [cuda-launch-stream]
  // CHECK-MESSAGES: [[@LINE-10]]:57: note: the stream is given here
  // CHECK-MESSAGES: unsafe fix: pass the stream
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |  thrust::fill(thrust::cuda::par.on(s), v, v + n, 1.f);
  thrust::fill(thrust::cuda::par.on(s), v, v + n, 1.f);
  thrust::fill(thrust::host, host, host + n, 1.f);
  thrust::fill(host, host + n, 1.f);
}
