__global__ void quiet(int *p) {
#if __CUDA_ARCH__ >= 900
  *p = 1;
#endif
}
__global__ void loud(int *p) {
#if __CUDA_ARCH__ >= 800
  *p = 1;
#else
  __trap();
#endif
}
