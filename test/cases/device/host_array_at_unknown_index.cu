// archs: 90
// flags: --expt-relaxed-constexpr
// A call that passes the test does not hide those that may not.
#include <array>
__global__ void weigh(std::array<float, 4> weights, float *out, int i) {
  out[0] = weights.at(1);
  out[1] = weights.at(i); // expect: cuda-device-host-only 90
  // CHECK-MESSAGES: [[@LINE-1]]:20: error: 'std::array::at' calls the host function 'std::__throw_out_of_range_fmt', which device code cannot do; nvcc builds it with a warning at most, and the kernel misbehaves on sm_90 [cuda-device-host-only]
  // CHECK-MESSAGES: array: note: the library does so here
  // CHECK-MESSAGES: [[@LINE-4]]:20: note: kernel 'weigh' calls 'std::array::at' here
  // CHECK-MESSAGES: functexcept.h: note: 'std::__throw_out_of_range_fmt' is declared here, without __device__
}
