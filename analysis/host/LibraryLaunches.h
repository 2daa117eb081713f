// The libraries' kernels that a pass instantiates, and the calls under a guard
// by which the user's host code gets to them.
#pragma once

#include "analysis/Site.h"

#include <set>

namespace cudalint {

class Pass;

struct LibraryLaunch {
  Site At;
  /// The function that is called there, as messages give it.
  std::string Callee;
  /// Hashes of their names and arguments, which can be very long.
  std::set<size_t> Kernels;
};

struct LibraryLaunches : std::vector<LibraryLaunch> {
  explicit LibraryLaunches(Pass &P);

  std::set<size_t> Instantiated;
};

} // namespace cudalint
