// A function with no body may hold the barrier.
// archs: 90
// flags: -rdc=true
__device__ void finishStage();
__global__ void shift(float *v) {
  __shared__ float s[64];
  s[threadIdx.x] = v[threadIdx.x];
  finishStage();
  v[threadIdx.x] = s[63 - threadIdx.x];
}
void run(float *v) { shift<<<1, 64>>>(v); }
