// Where host code launches the user's kernels, or takes their address to do so.
#pragma once

#include "analysis/device/Kernels.h"
#include "analysis/host/UntestedWays.h"

#include <map>

namespace cudalint {

struct LaunchFacts {
  Site At;
  /// The function around it, with its template arguments.
  std::string Host;
  KernelId Kernel;
  std::string Signature;
  /// The constants from outside the function that go into the grid, the block
  /// and the shared memory's size, by name.
  std::map<std::string, std::string> Sizes;
  /// Set in the host's pass alone.
  UntestedWays Untested;
};

struct Launches : std::vector<LaunchFacts> {
  explicit Launches(Pass &P);
};

} // namespace cudalint
