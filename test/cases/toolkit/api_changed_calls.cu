// archs: 80
// options: --min-cuda=12.0
// Each fix keeps the old form for CUDA 12.
#include <cuda.h>
#define TRY(call) if (call) return 1
int start(CUcontext *context, CUdevice gpu, cudaGraph_t graph, cudaGraphNode_t *nodes, float *data, long device) {
  TRY(cuCtxCreate(context, 0, gpu)); // expect: cuda-toolkit-api -
  size_t count = 0;
  cudaGraphGetEdges(graph, nodes, // expect: cuda-toolkit-api -
                    nodes + 8, &count);
  cudaMemAdvise(data, 64, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId); // expect: cuda-toolkit-api -
  cudaMemPrefetchAsync(data, 64, device); // expect: cuda-toolkit-api -
  return cudaThreadSynchronize(); // expect: cuda-toolkit-api -
}
