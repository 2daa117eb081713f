// The loop starts at threadIdx.x, but its bound is a multiple of the block size, so all threads run it equally often.
// archs: 90
constexpr int kThreads = 128;
constexpr int kLength = 4 * kThreads;

__global__ void __launch_bounds__(kThreads) swap_neighbours(int* data) {
  __shared__ int lane_data[kThreads];
  for (int i = threadIdx.x; i < kLength; i += kThreads) {
    lane_data[threadIdx.x] = data[i];
    __syncthreads();
    data[i] = lane_data[threadIdx.x ^ 64];
    __syncthreads();
  }
}

void swap_halves(int* data) { swap_neighbours<<<1, kThreads>>>(data); }
