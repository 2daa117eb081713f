// Turns outcomes into verdicts, with no GPU in sight.
//
// A spec is the truth, so any fault in its launches fails. A guess is not: it
// fails a branch only for a fault that no argument could cure, or for going
// wrong in every guess that another branch handles well. Whatever lies between
// that and a clean run needs a spec.
#pragma once

#include "runtime-check/judge/Evidence.h"
#include "runtime-check/judge/Verdict.h"

namespace cudalint::runtime {

/// One verdict for each of \p Branches, which come oldest first.
std::vector<Verdict> judgeBranches(const std::vector<Launch> &Launches,
                                   const std::vector<Branch> &Branches);

/// What worked before must give the same output now. Returns the verdict on
/// \p After, which by itself was \p Now, as \p Before was \p Then.
Verdict judgeChange(const std::vector<Launch> &Launches, const Branch &Before,
                    Status Then, const Branch &After, Verdict Now);

} // namespace cudalint::runtime
