// Neither loop strides through the grid: one has a count of its own, and one starts at the diagonal.
// archs: 90
__global__ void stretch(float *v, int n) {
  int i = blockIdx.x * 4 * blockDim.x + threadIdx.x;
  for (int step = 0; step < 4 && i < n; ++step, i += blockDim.x) v[i] = 0;
}
__global__ void upper(float *m, int n) {
  for (int c = threadIdx.x + blockIdx.x; c < n; c += blockDim.x) m[blockIdx.x * n + c] = 0;
}
void run(float *v, int n) {
  stretch<<<(n + 511) / 512, 128>>>(v, n);
  upper<<<n, 128>>>(v, n);
}
