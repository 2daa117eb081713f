// archs: 80
// options: --min-cuda=12.0
// A header, a type, an enumerator, a field, and names in a macro and in a template.
#include <cuda_fp4.h> // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:10: warning: the header <cuda_fp4.h> needs CUDA 12.8 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:10: note: guard it with '#if CUDART_VERSION >= 12080', or raise min-cuda
#include <nvrtc.h>
cudaGraphConditionalHandle handle; // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:1: warning: 'cudaGraphConditionalHandle' needs CUDA 12.3 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:1: note: guard it with '#if CUDART_VERSION >= 12030', or raise min-cuda
int numa() { return cudaDevAttrHostNumaId; } // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:21: warning: 'cudaDevAttrHostNumaId' needs CUDA 12.2 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:21: note: guard it with '#if CUDART_VERSION >= 12020', or raise min-cuda
int numa(const cudaDeviceProp &p) { return p.hostNumaId; } // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:46: warning: 'cudaDeviceProp::hostNumaId' needs CUDA 13.0 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:46: note: guard it with '#if CUDART_VERSION >= 13000', or raise min-cuda
#define NAME_OF(kernel, name) cudaFuncGetName(&name, kernel) // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:31: warning: 'cudaFuncGetName' needs CUDA 12.3 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:31: note: guard it with '#if CUDART_VERSION >= 12030', or raise min-cuda
void name(const void *a, const void *b, const char *text) { NAME_OF(a, text); NAME_OF(b, text); }
template <class Size> void unused(Size *size) { nvrtcGetPCHHeapSize(size); } // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:49: warning: 'nvrtcGetPCHHeapSize' needs CUDA 12.8 or newer [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:49: note: guard it with '#if CUDA_VERSION >= 12080', or raise min-cuda
