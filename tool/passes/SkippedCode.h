// The CUDA code in the user's files that the preprocessor kept from one pass,
// for a reason other than the architecture.
#pragma once

#include "tool/passes/Parser.h"

namespace cudalint {

/// As in UnitResult.
struct SkippedCode {
  std::map<std::string, Reason> SwitchedOff;
  std::set<std::string> HidingSwitches;
  std::map<std::string, std::set<std::pair<unsigned, unsigned>>> Lines;
};

/// \p Scans keeps the files' scans from pass to pass.
SkippedCode findSkippedCode(Pass &P, const Parse &Parsed, const Unit &File,
                            const LintContext &Run,
                            std::map<std::string, SourceScan> &Scans);

} // namespace cudalint
