// archs: 80
// options: --min-cuda=12.0
// A header, a type, an enumerator, a field, and names in a macro and in a template.
#include <cuda_fp4.h> // expect: cuda-toolkit-api -
#include <nvrtc.h>
cudaGraphConditionalHandle handle; // expect: cuda-toolkit-api -
int numa() { return cudaDevAttrHostNumaId; } // expect: cuda-toolkit-api -
int numa(const cudaDeviceProp &p) { return p.hostNumaId; } // expect: cuda-toolkit-api -
#define NAME_OF(kernel, name) cudaFuncGetName(&name, kernel) // expect: cuda-toolkit-api -
void name(const void *a, const void *b, const char *text) { NAME_OF(a, text); NAME_OF(b, text); }
template <class Size> void unused(Size *size) { nvrtcGetPCHHeapSize(size); } // expect: cuda-toolkit-api -
