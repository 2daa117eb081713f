#include "toolkit/SharedMemory.h"

#include <map>

namespace cudalint {

std::optional<int64_t> maxSharedBytes(Arch Target) {
  // A multiprocessor's KiB. A test holds them to the toolkit's
  // cuda_occupancy.h.
  static const std::map<int, int64_t> Sizes{
      {70, 96},   {72, 96},   {75, 64},   {80, 164},  {86, 100},
      {87, 164},  {88, 100},  {89, 100},  {90, 228},  {100, 228},
      {101, 228}, {103, 228}, {110, 228}, {120, 100}, {121, 100}};
  if (Target.Number < 70)
    return CommonSharedBytes;
  auto Known = Sizes.find(Target.Number);
  if (Known == Sizes.end())
    return std::nullopt;
  // From sm_80 on, the driver keeps 1 KiB for each block.
  return (Known->second - (Target.Number >= 80)) << 10;
}

} // namespace cudalint
