// Macros of a missing header that stand before a declaration, where they make
// the parser lose it.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

/// As -D options that make them empty: "-DEXPORT=", "-DREGISTER(...)=". None
/// that could be a function's only __device__ is among them.
std::set<std::string> findUnknownMacros(const Pass &P, const Parse &Parsed);

} // namespace cudalint
