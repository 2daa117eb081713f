// Each team meets at its own barrier, and then reads the other team's half.
// archs: 90
__global__ void swap(int *v) {
  __shared__ int s[128];
  s[threadIdx.x] = v[threadIdx.x];
  asm volatile("bar.sync %0, 64;" ::"r"(threadIdx.x / 64 + 1) : "memory");
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x ^ 64]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: thread 0 reads 's[64]', which thread 64 writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-6]]:3: note: the write is here
  // CHECK-MESSAGES: [[@LINE+3]]:20: note: with 128 threads, as launched here
  // CHECK-MESSAGES: safe fix: insert a barrier
}
void run(int *v) { swap<<<1, 128>>>(v); }
