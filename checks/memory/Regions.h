// The words and notes that the memory checks share.
#pragma once

#include "analysis/kernel/host/HostCode.h"
#include "checks/Check.h"

namespace cudalint::kernel {

/// Reports at \p Made, with a note on where \p Memory comes from.
Finding &reportOn(const HostCode &Host, Reporter &Out, const Operation &Made,
                  const Region &Memory, const llvm::Twine &Message);

/// "device memory", "the host's vector 'v'".
std::string describe(const Region &Memory);

inline const std::vector<std::string_view> MemoryWords{
    "cudamalloc", "cudahostalloc", "cudamemcpy", "cudamemset",
    "cudafree",   "cudalaunch",    "cumemalloc", "cumemcpy"};

} // namespace cudalint::kernel
