// What Linux says about memory, in bytes.
#pragma once

#include <cstdint>
#include <sys/types.h>

namespace cudalint {

/// The least of what the machine has available and what the container allows.
uint64_t freeMemory();

/// 0 if it cannot be told.
uint64_t residentMemory(pid_t Process);

} // namespace cudalint
