// A pointer parameter is advanced by the element's absolute offset in every grid-stride iteration.
// archs: 90
#define FOR_EACH_ITEM(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

template <typename scalar_t>
__global__ void rectArea(const scalar_t* rects, scalar_t* area, int count) {
  FOR_EACH_ITEM(item, count) {
    rects += item * 4; // expect: cuda-kernel-thread-index 90
    // CHECK-MESSAGES: [[@LINE-1]]:5: error: 'rects' moves by the element's own offset in every iteration, so it is wrong from the second on [cuda-kernel-thread-index]
    // CHECK-MESSAGES: [[@LINE-3]]:3: note: thread 0 of block 0 runs this loop more than once
    // CHECK-MESSAGES: [[@LINE+6]]:3: note: with 4 blocks of 64 threads and count = 4096, as launched here
    area[item] = (rects[2] - rects[0]) * (rects[3] - rects[1]);
  }
}

void areas(const float* rects, float* area, int count) {
  rectArea<float><<<4, 64>>>(rects, area, count);
}
