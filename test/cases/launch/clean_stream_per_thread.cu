// Work goes to the thread's own default stream on purpose, and events tie it to the given one.
// archs: 80
// flags: --default-stream per-thread
#include <cuda_runtime.h>

__global__ void triple(float* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 3.f;
}

void triple_aside(float* v, int n, cudaEvent_t fork, cudaEvent_t join, cudaStream_t caller) {
  if (n <= 0) return;
  cudaEventRecord(fork, caller);
  cudaStreamWaitEvent(cudaStreamPerThread, fork);
  triple<<<(n + 255) / 256, 256>>>(v, n);
  cudaEventRecord(join, cudaStreamPerThread);
  cudaStreamWaitEvent(caller, join);
}
