// The report formats.
#pragma once

#include "tool/report/Report.h"

#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Compiler-style messages with excerpts, coloured if \p Out allows.
void writeText(const Report &Outcome, llvm::raw_ostream &Out);

void writeJson(const Report &Outcome, llvm::raw_ostream &Out);
/// Reads what writeJson wrote.
llvm::Expected<Report> readJson(llvm::StringRef Path);

void writeSarif(const Report &Outcome, llvm::raw_ostream &Out);
void writeGitHub(const Report &Outcome, llvm::raw_ostream &Out);
void writeGitLab(const Report &Outcome, llvm::raw_ostream &Out);
void writeJUnit(const Report &Outcome, llvm::raw_ostream &Out);

/// \p Format is a name that --format takes.
void writeReport(llvm::StringRef Format, const Report &Outcome,
                 llvm::raw_ostream &Out);

/// The files that were not wholly checked, with the reasons, and the totals.
void writeSummary(const Report &Outcome, llvm::raw_ostream &Out);

} // namespace cudalint
