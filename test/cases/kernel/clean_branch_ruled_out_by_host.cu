// The host never passes the mode that skips the barrier.
// archs: 90
__global__ void shift(float *v, int mode) {
  __shared__ float s[64];
  s[threadIdx.x] = v[threadIdx.x];
  if (mode > 2) __syncthreads();
  v[threadIdx.x] = s[63 - threadIdx.x];
}
void run(float *v, int mode) {
  if (mode < 3) throw mode;
  shift<<<1, 64>>>(v, mode);
}
