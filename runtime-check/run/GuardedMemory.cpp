#include "runtime-check/run/GuardedMemory.h"

namespace cudalint::runtime {

constexpr size_t GuardBytes = 256 << 10, UnmappedBytes = size_t(64) << 30;

GuardedMemory::GuardedMemory(const Driver &Cuda, size_t Bytes,
                             std::optional<unsigned char> Pattern)
    : Cuda(Cuda), Bytes(Bytes), Leading(Pattern ? GuardBytes : 0),
      Total(Bytes + 2 * Leading), Pattern(Pattern.value_or(0)) {
  IsIsolated = Pattern && mapInIsolation();
  if (!IsIsolated)
    Cuda.require(Cuda.Allocate(&Start, Total), "allocate a buffer");
  Cuda.require(Cuda.SetBytes(Start, this->Pattern, Total), "fill a buffer");
}

GuardedMemory::~GuardedMemory() {
  if (IsIsolated) {
    // Unlike freeing, unmapping does not wait for a copy that is under way.
    Cuda.Synchronize();
    Cuda.Unmap(Start, Total);
    Cuda.FreeAddresses(Start - UnmappedBytes, Total + 2 * UnmappedBytes);
  } else {
    Cuda.Free(Start);
  }
}

bool GuardedMemory::mapInIsolation() {
  cu::Location Where{cu::OnDevice, Cuda.Device};
  cu::AllocationProperties Properties{cu::PinnedAllocation, 0, Where};
  size_t Granule = 0;
  if (!Cuda.GetGranularity ||
      Cuda.GetGranularity(&Granule, &Properties, 0) != cu::Success)
    return false;
  size_t Size = (Total + Granule - 1) / Granule * Granule;
  cu::Address Range = 0;
  if (Cuda.ReserveAddresses(&Range, Size + 2 * UnmappedBytes, 0, 0, 0) !=
      cu::Success)
    return false;

  Start = Range + UnmappedBytes;
  Total = Size;
  cu::Memory Memory = 0;
  cu::Access Access{Where, cu::ReadWrite};
  Cuda.require(Cuda.CreateMemory(&Memory, Size, &Properties, 0),
               "allocate a buffer");
  Cuda.require(Cuda.Map(Start, Size, 0, Memory, 0), "map a buffer");
  Cuda.ReleaseMemory(Memory); // The mapping keeps it alive.
  Cuda.require(Cuda.SetAccess(Start, Size, &Access, 1), "map a buffer");
  return true;
}

std::optional<int64_t> GuardedMemory::findStrayByte() const {
  if (Leading == 0)
    return std::nullopt;
  auto Read = [&](size_t From, size_t To) {
    return Cuda.download(Start + From, To - From, "read a guard zone");
  };
  auto Intact = static_cast<char>(Pattern);
  if (size_t At = Read(0, Leading).find_last_not_of(Intact);
      At != std::string::npos)
    return static_cast<int64_t>(At - Leading);
  if (size_t At = Read(Leading + Bytes, Total).find_first_not_of(Intact);
      At != std::string::npos)
    return Bytes + At;
  return std::nullopt;
}

} // namespace cudalint::runtime
