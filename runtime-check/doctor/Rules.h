// What does not fit on a machine, and what does not load. No rule runs a tool.
//
// A mismatch is an error where it involves compilers that win a look-up, and a
// warning where a program would have to go out of its way to meet it.
#pragma once

#include "runtime-check/doctor/Diagnosis.h"

namespace cudalint::runtime {

/// A driver that does not start, or that is older than a GPU.
std::vector<Problem> findDriverProblems(const Machine &Here);

/// Each compiler against the GPUs, the driver and the other compilers.
std::vector<Problem> findMismatches(const Machine &Here);

/// PTX of version \p Isa, which \p Source describes, against what reads it. The
/// remedies end in "or" and \p Otherwise.
Problem ptxNewerThanPtxas(const std::string &Source, Version Isa,
                          const Compiler &Ptxas, const std::string &Otherwise);
Problem ptxNewerThanDriver(const std::string &Source, Version Isa,
                           const DriverFacts &Driver,
                           const std::string &Otherwise);

struct LoadEvidence {
  /// From each real GPU.
  std::map<Arch, LoadTrial> Trials;
  /// What ptxas has against PTX, "" for nothing; empty if it was not asked.
  std::optional<std::string> Assembly;
};

/// Adds the file's verdict and its problems to \p Result. With a GPU the
/// driver has the last word, which the rules explain; without one they predict.
void judgeLoading(Image Given, const LoadEvidence &Found, Diagnosis &Result);

} // namespace cudalint::runtime
