// A grid from an int count cannot overflow the product.
// archs: 90
__global__ void clear(float *v, int n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v, int n) { clear<<<(n + 255) / 256, 256>>>(v, n); }
