// The compiler that reads CUDA text, as far as compilers differ: what it knows
// beforehand, and whether it builds host code.
#pragma once

#include <string>
#include <vector>

namespace cudalint {

struct Dialect {
  /// The -D and -U options by which it names itself.
  std::vector<std::string> Macros;
  /// What it reads before the unit's text. It must turn CUDA's keywords into
  /// annotations, as Keywords.cuh does.
  std::string Prelude;
  bool HasHostPass = true;
  /// No host compiler lends it a standard library, or its macros.
  bool IsNvrtc = false;

  static Dialect nvcc();
  static Dialect nvrtc();
};

} // namespace cudalint
