// archs: 90
// flags: --expt-relaxed-constexpr
// A call that passes the test does not hide those that may not.
#include <array>
__global__ void weigh(std::array<float, 4> weights, float *out, int i) {
  out[0] = weights.at(1);
  out[1] = weights.at(i); // expect: cuda-device-host-only 90
}
