// archs: 80
// flags: --expt-relaxed-constexpr
#include <algorithm>
#include <array>
#include <optional>
__global__ void pick(std::array<int, 4> cells, std::optional<int> bias, int* p) {
  p[0] = std::min(cells[p[0]], bias ? bias.value() : bias.value_or(0));
  p[1] = cells.at(p[1]); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:16: error: 'std::array::at' calls the host function 'std::__throw_out_of_range_fmt', which device code cannot do; nvcc builds it with a warning at most, and the kernel misbehaves on sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: array: note: the library does so here
  // CHECK-MESSAGES: [[@LINE-3]]:16: note: kernel 'pick' calls 'std::array::at' here
  // CHECK-MESSAGES: functexcept.h: note: 'std::__throw_out_of_range_fmt' is declared here, without __device__
}
