// A host function with no body may refuse sizes that are not whole blocks.
// archs: 90
void requireWholeBlocks(int n);
__global__ void negate(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] *= -1; }
void run(float *v, int n) {
  requireWholeBlocks(n);
  negate<<<(n + 255) / 256, 256>>>(v);
}
