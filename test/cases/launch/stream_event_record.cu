// The event that announces the result is recorded on the default stream, not where the kernel runs.
// archs: 80
#include <cuda_runtime.h>

__global__ void accumulate(float* sum, const float* term, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] += term[i];
}

class Accumulator {
 public:
  explicit Accumulator(cudaEvent_t done) : done_(done) {}

  void add(float* sum, const float* term, int n, cudaStream_t stream) {
    if (n > 0) accumulate<<<(n + 255) / 256, 256, 0, stream>>>(sum, term, n);
    cudaEventRecord(done_); // expect: cuda-launch-stream -
    // CHECK-MESSAGES: [[@LINE-1]]:5: warning: 'cudaEventRecord' works on the default stream, which need not keep in order with the one that 'Accumulator::add' is given [cuda-launch-stream]
    // CHECK-MESSAGES: [[@LINE-4]]:63: note: the stream is given here
    // CHECK-MESSAGES: unsafe fix: pass the stream
    // CHECK-FIXES: replace [[@LINE-4]]
    // CHECK-FIXES: |    cudaEventRecord(done_, stream);
  }
  void wait() const { cudaEventSynchronize(done_); }

 private:
  cudaEvent_t done_;
};
