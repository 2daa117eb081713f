// The parser's errors in the user's code, as plain data.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

std::vector<LostCode> findLostCode(Pass &P, const Parse &Parsed);

} // namespace cudalint
