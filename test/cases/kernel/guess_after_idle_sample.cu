// 16 threads in a row are too many. That they all return for a small size does not make them fit.
// archs: 90
__global__ void turn(float *v, int size) {
  __shared__ float patch[16 * 64];
  if ((threadIdx.y + 1) * 64 > size)
    return;
  const int first = threadIdx.y * 64;
  for (int row = 0; row < 8; ++row)
    patch[first + row * 8 + threadIdx.x] = v[first + row * 8 + threadIdx.x];
  v[first + threadIdx.x] = patch[first + threadIdx.x * 8]; // expect: cuda-kernel-shared-race 90
  // CHECK-MESSAGES: [[@LINE-1]]:28: error: thread (1, 0) reads 'patch[8]', which thread (0, 0) writes with no barrier between [cuda-kernel-shared-race]
  // CHECK-MESSAGES: [[@LINE-3]]:5: note: the write is here
  // CHECK-MESSAGES: [[@LINE-10]]:17: note: with 8 by 4 threads and size = 64, which nothing in this file rules out
  // CHECK-MESSAGES: [[@LINE-4]]:28: note: since Volta, the threads of a warp do not run in step; put __syncwarp() between each read and write
}
