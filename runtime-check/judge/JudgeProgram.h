// Turns a host program's exit status and output into a verdict.
#pragma once

#include "runtime-check/judge/Verdict.h"
#include "runtime-check/plan/Plan.h"
#include "support/Process.h"

namespace cudalint::runtime {

struct ProgramRun {
  Verdict Result;
  std::string Output;
};

ProgramRun judgeProgram(const ProcessResult &Ran, const ProgramCheck &Check);

/// The verdict on \p After. If both versions pass, they must print the same.
Verdict judgeProgramChange(const ProgramRun &Before, const ProgramRun &After);

} // namespace cudalint::runtime
