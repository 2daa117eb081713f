#include "runtime-check/judge/JudgeProgram.h"

namespace cudalint::runtime {

ProgramRun judgeProgram(const ProcessResult &Ran, const ProgramCheck &Check) {
  Verdict Result{Status::Passed, Ran.describeEnd(), Ran.Output + Ran.Errors};
  // Both exec and the dynamic loader report a failure to start in this way.
  if (Ran.ExitCode == 127 && Check.ExitStatus != 127)
    return {{Status::NotRun, "cannot start on this machine", Result.Log}};
  if (Ran.ExitCode != Check.ExitStatus) {
    Result.Is = Status::Failed;
    Result.Detail += "; expected status " + std::to_string(Check.ExitStatus);
  }
  for (const std::string &Wanted : Check.Outputs)
    if (Result.Log.find(Wanted) == std::string::npos) {
      Result.Is = Status::Failed;
      Result.Detail += "; did not print '" + Wanted + "'";
    }
  return {Result, Ran.Output};
}

Verdict judgeProgramChange(const ProgramRun &Before, const ProgramRun &After) {
  if (Before.Result.Is == Status::Passed && After.Result.Is == Status::Passed &&
      Before.Output != After.Output)
    return {Status::Failed, "its stdout differs from the earlier version's",
            After.Result.Log};
  return After.Result;
}

} // namespace cudalint::runtime
