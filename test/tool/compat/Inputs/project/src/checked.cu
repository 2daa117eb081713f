__device__ int positive(int n) {
#if __CUDA_ARCH__ < 800
  if (n < 0)
    throw n;
#endif
  return n;
}
__global__ void first(int *p) { *p = positive(*p); }
// The same line again, which a fingerprint tells apart by its count.
__global__ void second(int n) {
  if (n > 9)
    throw n;
}
