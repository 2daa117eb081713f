// The second load is indented under a guard that has no braces.
// archs: 90
__global__ void add(float *a, float *b, int n) {
  float x = 0, y = 0;
  const int i = threadIdx.x;
  if (i < n)
    x = a[i];
    y = b[i]; // expect: cuda-kernel-bounds 90
    // CHECK-MESSAGES: [[@LINE-1]]:9: error: thread 255 of block 0 reads 'b[255]' outside the guard that would stop it [cuda-kernel-bounds]
    // CHECK-MESSAGES: [[@LINE-7]]:17: note: with 256 threads and n = 255, which nothing in this file rules out
    // CHECK-MESSAGES: [[@LINE-5]]:7: note: the guard is here
  if (i < n) b[i] = x + y;
}
