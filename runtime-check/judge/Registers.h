// Whether a block has the registers for a launch. ptxas does not know the
// launch, and the driver refuses it only on the GPU.
#pragma once

#include "toolkit/Arch.h"

namespace cudalint::runtime {

/// The registers that a block may have.
constexpr size_t registersOfBlock(Arch Target) {
  return Target.Number == 32 || Target.Number == 53 || Target.Number == 62
             ? 32768
             : 65536;
}

/// The registers that the hardware counts for a block. A thread gets them by
/// eights, and warps count by fours, one for each part of a multiprocessor.
constexpr size_t registersNeeded(size_t PerThread, size_t Threads) {
  return (PerThread + 7) / 8 * 8 * ((Threads + 127) / 128 * 128);
}

} // namespace cudalint::runtime
