// The `doctor` command.
//
//   Search --> AskCompilers, AskDriver --> Machine --Mismatches--> problems
//   a file --> Image --Loading, with the Machine--> problems
#pragma once

#include <span>
#include <string>

namespace cudalint::runtime {

/// Prints the diagnosis, and returns the exit status.
int doctor(std::span<const std::string> Arguments);

} // namespace cudalint::runtime
