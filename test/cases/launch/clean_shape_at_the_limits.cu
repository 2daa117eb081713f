// The block has exactly 1024 threads and a depth of 64, and only the grid's x passes 65535.
// archs: 80
#include <cuda_runtime.h>

constexpr unsigned kBricks = 70000;

__global__ void __launch_bounds__(1024) fill_bricks(unsigned char* voxels) {
  unsigned inside = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  voxels[size_t(blockIdx.x) * 1024 + inside] = 1;
}

void fill_world(unsigned char* voxels) {
  dim3 block = {4, 4, 64};
  dim3 grid = (kBricks);
  fill_bricks<<<grid, block>>>(voxels);
}
