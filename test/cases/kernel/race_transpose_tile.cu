// A tiled transpose reads the tile by columns straight after writing it by rows.
// archs: 90
#define TILE 32
#define ROWS_PER_PASS 8

template <typename T>
__global__ void flipSquare(T* __restrict__ dst, const T* __restrict__ src, int side) {
  __shared__ T patch[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  for (int j = 0; j < TILE; j += ROWS_PER_PASS)
    patch[threadIdx.y + j][threadIdx.x] = src[(y + j) * side + x];

  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |  __syncthreads();
  for (int j = 0; j < TILE; j += ROWS_PER_PASS)
    dst[(y + j) * side + x] = patch[threadIdx.x][threadIdx.y + j]; // expect: cuda-kernel-shared-race 90
    // CHECK-MESSAGES: [[@LINE-1]]:31: error: thread (1, 0) reads 'patch[1][0]', which thread (0, 1) writes with no barrier between [cuda-kernel-shared-race]
    // CHECK-MESSAGES: [[@LINE-9]]:5: note: the write is here
    // CHECK-MESSAGES: [[@LINE+5]]:3: note: with 32 by 8 threads and side = 128, as launched here
    // CHECK-MESSAGES: safe fix: insert a barrier
}

void flip128(float* dst, const float* src) {
  flipSquare<float><<<dim3(128 / TILE, 128 / TILE), dim3(TILE, ROWS_PER_PASS)>>>(dst, src, 128);
}
