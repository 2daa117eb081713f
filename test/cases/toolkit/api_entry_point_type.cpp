// CUDA 13 keeps only the typedefs that name a version.
#include <cudaTypedefs.h>
PFN_cuTensorMapEncodeTiled encode; // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:1: error: 'PFN_cuTensorMapEncodeTiled' was removed in CUDA 13.0 [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:1: note: use 'PFN_cuTensorMapEncodeTiled_v12000'
// CHECK-MESSAGES: safe fix: use 'PFN_cuTensorMapEncodeTiled_v12000'
// CHECK-FIXES: replace [[@LINE-4]]
// CHECK-FIXES: |PFN_cuTensorMapEncodeTiled_v12000 encode;
