// archs: 75 90
// CUB chooses a policy by the architecture, with no #if in this file.
#include <cub/util_device.cuh>
struct Old : cub::ChainedPolicy<750, Old, Old> { static constexpr int Items = 1; };
struct New : cub::ChainedPolicy<900, New, Old> { static constexpr int Items = 4; };
int fallback();
template <class Policy> __device__ int items() {
  if constexpr (Policy::Items == 1)
    return fallback(); // expect: cuda-device-host-only 75
    // CHECK-MESSAGES: [[@LINE-1]]:12: error: 'items' calls the host function 'fallback', which device code cannot do; this breaks the build for sm_75 [cuda-device-host-only]
    // CHECK-MESSAGES: [[@LINE+4]]:38: note: kernel 'k' calls 'items' here
    // CHECK-MESSAGES: [[@LINE-6]]:5: note: 'fallback' is declared here, without __device__
  return Policy::Items;
}
__global__ void k(int *out) { *out = items<New::ActivePolicy>(); }
