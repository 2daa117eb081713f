// A template is checked though the file has no instance of it.
// archs: 90
template <typename T, int N> __global__ void shift(T *v) {
  __shared__ T s[N];
  s[threadIdx.x] = v[threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x ^ 1]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[1]', which thread 1 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE-8]]:46: note: with 256 threads, which nothing in this file rules out
  // CHECK-MESSAGES: safe fix: insert a barrier
}
