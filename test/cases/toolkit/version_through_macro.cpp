// The number comes from a macro, or stands in C++ or in a skipped branch.
#include <cuda_runtime_api.h>
#define POOLS_SINCE 11200
#if CUDART_VERSION >= POOLS_SINCE // expect: cuda-toolkit-version-macro -
int pools;
#endif
bool is_new() { return CUDART_VERSION >= 1204; } // expect: cuda-toolkit-version-macro -
#ifdef WITH_GRAPHS
#if CUDART_VERSION >= 12300 // expect: cuda-toolkit-version-macro -
int graphs;
#endif
#endif
#if CUDART_VERSION <= 12099
int before_13;
#endif
