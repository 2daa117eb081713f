// Device memory in which a stray write shows. Guard zones of a known byte lie
// around the buffer, and around those, where the driver allows, 64 GiB of
// unmapped addresses, so that a far write faults and hits no other buffer.
#pragma once

#include "runtime-check/cuda/Driver.h"

#include <cstdint>

namespace cudalint::runtime {

class GuardedMemory {
public:
  /// The most that the guard zones add to a buffer.
  static constexpr size_t Overhead = 4 << 20;

  /// Without a \p Pattern there are no guard zones, which would hide the
  /// buffer's true bounds from compute-sanitizer.
  GuardedMemory(const Driver &Cuda, size_t Bytes,
                std::optional<unsigned char> Pattern);
  GuardedMemory(const GuardedMemory &) = delete;
  GuardedMemory &operator=(const GuardedMemory &) = delete;
  ~GuardedMemory();

  cu::Address address() const { return Start + Leading; }

  /// The nearest guard byte that changed, counted from the buffer's start.
  std::optional<int64_t> findStrayByte() const;

private:
  bool mapInIsolation();

  const Driver &Cuda;
  size_t Bytes, Leading, Total;
  unsigned char Pattern;
  cu::Address Start = 0;
  bool IsIsolated = false;
};

} // namespace cudalint::runtime
