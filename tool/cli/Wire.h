// A file's result as bytes, on its way from a worker.
#pragma once

#include "tool/passes/UnitResult.h"

namespace cudalint {

std::string encode(const UnitResult &Result);

/// Empty unless \p Bytes are a whole encoding.
std::optional<UnitResult> decode(const std::string &Bytes);

} // namespace cudalint
