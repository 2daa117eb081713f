// The guard admits CUDA 12.0, which cannot yet capture into an existing graph.
// options: --min-cuda=12.0
#include <cuda_runtime_api.h>

cudaError_t record_into(cudaGraph_t graph, cudaStream_t stream) {
#if CUDART_VERSION >= 12000
  const cudaStreamCaptureMode mode = cudaStreamCaptureModeThreadLocal;
  return cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode); // expect: cuda-toolkit-api -
#else
  return cudaErrorNotSupported;
#endif
}
