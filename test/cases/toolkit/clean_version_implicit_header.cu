// archs: 80
// CUDART_VERSION needs no include in a file that nvcc compiles as CUDA.
#if CUDART_VERSION >= 11020
#define POOLED_ALLOCATION 1
#else
#define POOLED_ALLOCATION 0
#endif

cudaError_t release(void* block, cudaStream_t stream) {
#if POOLED_ALLOCATION
  return cudaFreeAsync(block, stream);
#else
  return cudaFree(block);
#endif
}
