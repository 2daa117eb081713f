// archs: 80
// flags: --expt-relaxed-constexpr
#include <algorithm>
#include <array>
#include <optional>
__global__ void pick(std::array<int, 4> cells, std::optional<int> bias, int* p) {
  p[0] = std::min(cells[p[0]], bias ? bias.value() : bias.value_or(0));
  p[1] = cells.at(p[1]); // expect: cuda-device-host-only 80
}
