// The guard admits CUDA 12.0, which cannot yet capture into an existing graph.
// options: --min-cuda=12.0
#include <cuda_runtime_api.h>

cudaError_t record_into(cudaGraph_t graph, cudaStream_t stream) {
#if CUDART_VERSION >= 12000
  const cudaStreamCaptureMode mode = cudaStreamCaptureModeThreadLocal;
  return cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:10: warning: 'cudaStreamBeginCaptureToGraph' needs CUDA 12.3 or newer [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: guard it with '#if CUDART_VERSION >= 12030', or raise min-cuda
#else
  return cudaErrorNotSupported;
#endif
}
