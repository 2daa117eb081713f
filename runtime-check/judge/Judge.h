// Turns outcomes into verdicts, with no GPU in sight.
//
// A spec is the truth, so any fault in its launches fails. A guess is not: it
// fails a branch only for a fault that no argument could cure, or for going
// wrong in every guess that another branch handles well. Whatever lies between
// that and a clean run needs a spec.
#pragma once

#include "runtime-check/judge/Evidence.h"
#include "runtime-check/plan/Plan.h"
#include "support/Process.h"

namespace cudalint::runtime {

enum class Status {
  /// This architecture's build has no such kernel.
  Absent,
  CompiledOnly,
  Passed,
  Failed,
  /// It traps on purpose on this architecture.
  Unsupported,
  NeedsSpec,
  /// This machine could not run it.
  NotRun,
  /// These three are for findings.
  Confirmed,
  NotReproduced,
  NotRunnable,
};

/// One cell of the result's table.
struct Verdict {
  Status Is = Status::Absent;
  std::string Detail, Log;

  bool operator==(const Verdict &) const = default;
};

/// One verdict for each of \p Branches, which come oldest first.
std::vector<Verdict> judgeBranches(const std::vector<Launch> &Launches,
                                   const std::vector<Branch> &Branches);

/// The verdict on \p After, which by itself was \p Now, as \p Before was
/// \p Then. What worked before must give the same output now.
Verdict judgeChange(const std::vector<Launch> &Launches, const Branch &Before,
                    Status Then, const Branch &After, Verdict Now);

struct ProgramRun {
  Verdict Result;
  std::string Output;
};

/// The verdict on a host program's exit status and output.
ProgramRun judgeProgram(const ProcessResult &Ran, const ProgramCheck &Check);

/// The verdict on \p After. If both versions pass, they must print the same.
Verdict judgeProgramChange(const ProgramRun &Before, const ProgramRun &After);

} // namespace cudalint::runtime
