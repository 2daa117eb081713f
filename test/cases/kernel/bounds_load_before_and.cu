// The load comes before the guard in one condition, on a grid with a spare block.
// archs: 90
__global__ void k(const int* a, int* o, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (a[i] > 0 && i < n) o[i] = 1; // expect: cuda-kernel-bounds 90
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: thread 63 of block 1 reads 'a[127]' before the guard that would stop it [cuda-kernel-bounds]
  // CHECK-MESSAGES: [[@LINE+3]]:33: note: with 2 blocks of 64 threads and n = 127, as launched here
  // CHECK-MESSAGES: [[@LINE-3]]:19: note: the guard is here
}
void f(int* a, int* o, int n) { k<<<n / 64 + 1, 64>>>(a, o, n); }
