// CUDART_VERSION is tested above the include that defines it.
#if defined(CUDART_VERSION) && CUDART_VERSION >= 12000 // expect: cuda-toolkit-version-macro -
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
