// What the fuzzers share. Each gives one reader arbitrary bytes, and requires
// the properties that the reader's callers rely on.
#pragma once

#include <string>

namespace cudalint::runtime {

/// Each program defines this. It may refuse its input; any other exception is a
/// finding.
void fuzz(const std::string &Input);

/// Ends the process unless \p Holds.
void require(bool Holds, const char *Property);

} // namespace cudalint::runtime
