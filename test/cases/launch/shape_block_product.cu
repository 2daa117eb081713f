// Each side of the block is legal, but together they make 2048 threads.
// archs: 80
#include <cuda_runtime.h>

constexpr int kTile = 32;
constexpr int kPlanes = 2;

__global__ void darken(float* image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[(size_t(threadIdx.z) * height + y) * width + x] *= 0.5f;
}

void darken_stereo_pair(float* image) {
  const dim3 block(kTile, kTile, kPlanes);
  const dim3 grid(640 / kTile, 480 / kTile);
  darken<<<grid, block>>>(image, 640, 480); // expect: cuda-launch-shape -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: the block has 2048 threads, above the limit of 1024, so the launch is refused [cuda-launch-shape]
  // CHECK-MESSAGES: [[@LINE-4]]:14: note: 'block' is declared here
}
