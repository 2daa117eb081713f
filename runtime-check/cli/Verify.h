// The `verify` command.
//
//   sources --compile/--> plan --spec/ or a guess--> launches
//           --run/, in child processes--> outcomes --judge/--> report
#pragma once

#include "runtime-check/cli/Options.h"

namespace cudalint::runtime {

/// Prints the report, and returns the exit status.
int verify(std::span<const std::string> Arguments);

} // namespace cudalint::runtime
