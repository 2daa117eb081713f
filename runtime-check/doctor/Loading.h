// Whether a compiled file loads. With a GPU the driver has the last word, and
// the rules here only explain it; without one they predict it.
#pragma once

#include "runtime-check/doctor/Diagnosis.h"

namespace cudalint::runtime {

struct LoadEvidence {
  /// From each real GPU.
  std::map<Arch, LoadTrial> Trials;
  /// What ptxas has against PTX, "" for nothing; empty if it was not asked.
  std::optional<std::string> Assembly;
};

/// Adds the file's verdict and its problems to \p Result.
void judgeLoading(const Image &File, const LoadEvidence &Found,
                  Diagnosis &Result);

} // namespace cudalint::runtime
