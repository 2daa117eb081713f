// Only inputs that Z3 finds pass the host's test and reach the branch.
// archs: 90
__global__ void shift(float *v, int a, int b) {
  __shared__ float s[64];
  s[threadIdx.x] = v[threadIdx.x];
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  if (a - b == 1000) v[threadIdx.x] = s[63 - threadIdx.x]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:39: error: thread 0 reads 's[63]', which thread 63 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-5]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 64 threads and a = 1107, b = 107, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void run(float *v, int a, int b) {
  if (3 * a + 5 * b != 3856) return;
  shift<<<1, 64>>>(v, a, b);
}
