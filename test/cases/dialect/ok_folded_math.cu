// archs: 75 90
#include <cmath>
#include <cuda.h>

template <int Shift> struct Swizzle {
  static_assert(abs(Shift) == 3 && std::abs(Shift) == 3);
  static constexpr int Rows = ceil(Shift / 2.0);
};
static_assert(Swizzle<-3>::Rows == -1 && Swizzle<3>::Rows == 2);

__global__ void round_up(float *values, int n) {
  values[abs(n)] = std::sin(values[0]) + std::abs(values[1]) + ceil(values[2]) + std::floor(1.5 * n);
}

// Less than the type's own alignment, which nvcc ignores.
void describe() { alignas(8) CUtensorMap map{}; }
