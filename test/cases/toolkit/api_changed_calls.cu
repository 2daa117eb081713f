// archs: 80
// options: --min-cuda=12.0
// Each fix keeps the old form for CUDA 12.
#include <cuda.h>
#define TRY(call) if (call) return 1
int start(CUcontext *context, CUdevice gpu, cudaGraph_t graph, cudaGraphNode_t *nodes, float *data, long device) {
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#if CUDA_VERSION >= 13000
// CHECK-FIXES: |  TRY(cuCtxCreate(context, nullptr, 0, gpu));
// CHECK-FIXES: |#else
  TRY(cuCtxCreate(context, 0, gpu)); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:7: error: this form of 'cuCtxCreate' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:7: note: pass the context's parameters, or null, as argument 2
  // CHECK-MESSAGES: safe fix: pass the context's parameters, or null, as argument 2, under a test of the version
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |#endif
  size_t count = 0;
  // CHECK-FIXES: insert after [[@LINE-1]]
  // CHECK-FIXES: |#if CUDART_VERSION >= 13000
  // CHECK-FIXES: |  cudaGraphGetEdges(graph, nodes,
  // CHECK-FIXES: |                    nodes + 8, nullptr, &count);
  // CHECK-FIXES: |#else
  cudaGraphGetEdges(graph, nodes, // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this form of 'cudaGraphGetEdges' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: pass the edges' data, or null, as argument 4
  // CHECK-MESSAGES: safe fix: pass the edges' data, or null, as argument 4, under a test of the version
                    nodes + 8, &count);
                    // CHECK-FIXES: insert after [[@LINE-1]]
                    // CHECK-FIXES: |#endif
                    // CHECK-FIXES: |#if CUDART_VERSION >= 13000
                    // CHECK-FIXES: |  cudaMemAdvise(data, 64, cudaMemAdviseSetPreferredLocation, cudaMemLocation{cudaMemLocationTypeHost, cudaCpuDeviceId});
                    // CHECK-FIXES: |#else
  cudaMemAdvise(data, 64, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this form of 'cudaMemAdvise' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: pass a cudaMemLocation in place of the device
  // CHECK-MESSAGES: safe fix: pass a cudaMemLocation in place of the device, under a test of the version
  // CHECK-FIXES: insert after [[@LINE-4]]
  // CHECK-FIXES: |#endif
  // CHECK-FIXES: |#if CUDART_VERSION >= 13000
  // CHECK-FIXES: |  cudaMemPrefetchAsync(data, 64, cudaMemLocation{device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, int(device)}, 0);
  // CHECK-FIXES: |#else
  cudaMemPrefetchAsync(data, 64, device); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:3: error: this form of 'cudaMemPrefetchAsync' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:3: note: pass a cudaMemLocation in place of the device, and then flags
  // CHECK-MESSAGES: safe fix: pass a cudaMemLocation in place of the device, and then flags, under a test of the version
  return cudaThreadSynchronize(); // expect: cuda-toolkit-api -
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'cudaThreadSynchronize' was removed in CUDA 13.0 [cuda-toolkit-api]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: use 'cudaDeviceSynchronize'
  // CHECK-MESSAGES: safe fix: use 'cudaDeviceSynchronize'
  // CHECK-FIXES: replace [[@LINE-4]]
  // CHECK-FIXES: |#endif
  // CHECK-FIXES: |  return cudaDeviceSynchronize();
}
