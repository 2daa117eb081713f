// cudaLaunchKernel gives the block too.
// archs: 90
__global__ void fill(int *out, int value) {
  __shared__ int s[64];
  s[threadIdx.x] = value; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: thread 64 writes 's[64]', beyond the end of its 256 bytes [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE-3]]:18: note: it is declared here
  // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 128 threads and value = 256, as launched here
  out[threadIdx.x] = value;
}
void run(int *out, int value) {
  void *arguments[] = {&out, &value};
  cudaLaunchKernel((void *)fill, dim3(1), dim3(128), arguments, 0, nullptr);
}
