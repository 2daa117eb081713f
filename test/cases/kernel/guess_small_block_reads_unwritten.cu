// A small block has no race only because it reads what nobody wrote.
// archs: 90
__global__ void k(float* d) {
  __shared__ float s[256];
  if (threadIdx.x < 256) {
    s[threadIdx.x] = d[threadIdx.x];
    d[threadIdx.x] = s[255 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:22: error: thread 0 reads 's[255]', which thread 255 writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-3]]:5: note: the write is here
    // CHECK-MESSAGES: [[@LINE-7]]:17: note: with 256 threads, which nothing in this file rules out
  }
  __syncthreads();
  d[256 + threadIdx.x] = s[0];
}
