// How much shared memory a block can have.
#pragma once

#include "toolkit/Arch.h"

#include <cstdint>

namespace cudalint {

/// Static and dynamic together, on every architecture and with no opt-in.
constexpr int64_t CommonSharedBytes = 48 << 10;

/// The same after an opt-in. Empty for an architecture that is not known.
std::optional<int64_t> maxSharedBytes(Arch Target);

} // namespace cudalint
