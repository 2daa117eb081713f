// The kernel has no guard because the host refuses sizes that are not whole blocks.
// archs: 90
#include <stdexcept>

constexpr int kGroup = 256;

__global__ void negate(float* v) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = -v[i];
}

void negateAll(float* v, int n) {
  if (n <= 0 || n % kGroup != 0) throw std::invalid_argument("n must be a multiple of 256");
  negate<<<(n + kGroup - 1) / kGroup, kGroup>>>(v);
}
