// A counter is read while other threads may still add to it.
// archs: 90
__global__ void k(const int* in, int* o) {
  __shared__ int c;
  if (threadIdx.x == 0) c = 0;
  __syncthreads();
  if (in[threadIdx.x] > 0) atomicAdd(&c, 1);
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  if (threadIdx.x == 0) o[blockIdx.x] = c; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:41: error: thread 0 reads 'c', which thread 255 atomically updates with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:28: note: the write is here
  // CHECK-MESSAGES: [[@LINE-10]]:17: note: with 256 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
