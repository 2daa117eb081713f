// The load before the guard uses an index that is clamped to the last element.
// archs: 90
__global__ void forward_difference(const float* x, float* dx, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float here = x[min(i, n - 1)];
  float ahead = __shfl_down_sync(0xffffffffu, here, 1);
  if (threadIdx.x % 32 == 31) ahead = x[i + 1 < n ? i + 1 : n - 1];
  if (i >= n) return;
  dx[i] = ahead - here;
}

void differentiate(const float* x, float* dx, int n) {
  if (n > 0) forward_difference<<<(n + 127) / 128, 128>>>(x, dx, n);
}
