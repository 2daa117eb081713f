// Turns what compute-sanitizer saw into verdicts on a finding and on its fix,
// with no GPU in sight. The tools miss some hazards, so only a sighting counts.
#pragma once

#include "runtime-check/judge/Hazards.h"
#include "runtime-check/judge/Judge.h"

namespace cudalint::runtime {

/// The bytes that memcheck keeps free after each buffer, so that an overrun
/// does not land in the next one.
constexpr size_t SanitizerPadding = 128 << 10;

/// One launch under compute-sanitizer.
struct Sanitized {
  Outcome Result;
  std::string Log;
};

/// Confirmed, NotReproduced or NotRunnable. \p Ptx is the code that ran.
Verdict judgeFinding(const Finding &Claim, const Launch &Run,
                     const Sanitized &Seen, std::string_view Ptx);

/// How the output with a fix compares with that before it.
enum class OutputChange { NotCompared, Same, Varies, Differs };

struct FixVerdict {
  Verdict Result;
  OutputChange Output = OutputChange::NotCompared;
};

/// One version's runs of a witness's launch.
struct WitnessRuns {
  Sanitized Checked;
  /// Without the sanitizer.
  Branch Plain;
};

/// The verdict on the version \p After, where \p Claim was \p Then for the one
/// \p Before. A fix moves lines, so a hazard anywhere in the kernel fails it.
FixVerdict judgeFix(const Finding &Claim, const Launch &Run,
                    const WitnessRuns &Before, Status Then,
                    const WitnessRuns &After);

} // namespace cudalint::runtime
