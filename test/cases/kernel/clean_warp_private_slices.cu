// Each warp exchanges data only within its own slice, ordered by __syncwarp.
// archs: 90
constexpr int WARPS = 4;

__global__ void rotateInWarps(const int* in, int* out, int rounds) {
  __shared__ int pool[WARPS * 32];
  const int lane = threadIdx.x & 31;
  int* slice = pool + (threadIdx.x >> 5) * 32;
  int v = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int r = 0; r < rounds; ++r) {
    slice[lane] = v;
    __syncwarp();
    v = slice[(lane + 1) % 32];
    __syncwarp();
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

void rotate(const int* in, int* out, int blocks, int rounds) { rotateInWarps<<<blocks, WARPS * 32>>>(in, out, rounds); }
