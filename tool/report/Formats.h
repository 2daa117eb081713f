// The report formats.
#pragma once

#include "tool/report/Report.h"

#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Compiler-style messages with excerpts, coloured if \p Out allows.
void writeText(const Report &Outcome, llvm::raw_ostream &Out);

void writeJson(const Report &Outcome, llvm::raw_ostream &Out);

/// The files that were not wholly checked, with the reasons, and the totals.
void writeSummary(const Report &Outcome, llvm::raw_ostream &Out);

} // namespace cudalint
