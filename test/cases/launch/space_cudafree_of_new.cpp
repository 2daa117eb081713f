// The host's copy comes from new, and is released with cudaFree like the device's.
#include <cuda_runtime.h>

double* make_identity(size_t order) {
  const size_t cells = order * order;
  double* host = new double[cells]();
  for (size_t i = 0; i < order; ++i) host[i * order + i] = 1.0;

  double* matrix = nullptr;
  if (cudaMalloc(&matrix, cells * sizeof(double)) == cudaSuccess)
    cudaMemcpy(matrix, host, cells * sizeof(double), cudaMemcpyHostToDevice);
  cudaFree(host); // expect: cuda-memory-space -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: 'cudaFree' cannot release host memory from 'new': it fails, and frees nothing [cuda-memory-space]
  // CHECK-MESSAGES: [[@LINE-8]]:18: note: it is allocated here
  return matrix;
}
