// CUDART_VERSION is tested above the include that defines it.
// CHECK-FIXES: insert after [[@LINE-1]]
// CHECK-FIXES: |#include <cuda_runtime_api.h>
#if defined(CUDART_VERSION) && CUDART_VERSION >= 12000 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDART_VERSION is not defined here, as <cuda_runtime_api.h> has not been included; this condition is the same for every release [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: include <cuda_runtime_api.h>
#define HAVE_STREAM_IDS 1
#endif

#include <cuda_runtime_api.h>

unsigned long long trace_key(cudaStream_t stream) {
  unsigned long long key = reinterpret_cast<unsigned long long>(stream);
#ifdef HAVE_STREAM_IDS
  cudaStreamGetId(stream, &key);
#endif
  return key;
}
