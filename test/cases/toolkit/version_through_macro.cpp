// The number comes from a macro, or stands in C++ or in a skipped branch.
#include <cuda_runtime_api.h>
#define POOLS_SINCE 11200
#if CUDART_VERSION >= POOLS_SINCE // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDART_VERSION is 11020 for CUDA 11.2, and 11200 stands for no release; did you mean 11020? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: [[@LINE-3]]:21: note: the value comes from the macro 'POOLS_SINCE'
int pools;
#endif
bool is_new() { return CUDART_VERSION >= 1204; } // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:39: warning: CUDART_VERSION is 12040 for CUDA 12.4, and 1204 stands for no release; did you mean 12040? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: write 12040
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |bool is_new() { return CUDART_VERSION >= 12040; }
#ifdef WITH_GRAPHS
#if CUDART_VERSION >= 12300 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: CUDART_VERSION is 12030 for CUDA 12.3, and 12300 stands for no release; did you mean 12030? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: write 12030
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |#if CUDART_VERSION >= 12030
int graphs;
#endif
#endif
#if CUDART_VERSION <= 12099
int before_13;
#endif
