// The forms in which a run is written out.
#pragma once

#include "analysis/device/Support.h"
#include "tool/report/Report.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// \p Text with each character that \p Special holds as \p Spell writes it.
inline std::string escape(llvm::StringRef Text, llvm::StringRef Special,
                          llvm::function_ref<std::string(char)> Spell) {
  std::string Escaped;
  for (char Next : Text)
    Escaped += Special.contains(Next) ? Spell(Next) : std::string(1, Next);
  return Escaped;
}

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
inline void writeReport(llvm::StringRef Format, const Report &Outcome,
                        llvm::raw_ostream &Out) {
  llvm::StringSwitch<decltype(&writeText)>(Format)
      .Case("json", writeJson)
      .Case("sarif", writeSarif)
      .Case("github", writeGitHub)
      .Case("gitlab", writeGitLab)
      .Case("junit", writeJUnit)
      .Default(writeText)(Outcome, Out);
}

/// The files that were not wholly checked, with the reasons, and the totals.
void writeSummary(const Report &Outcome, llvm::raw_ostream &Out);

/// The table of kernels against architectures, as text, markdown or json. A
/// kernel that several files hold is as well supported as in the worst of them.
void writeMatrix(llvm::StringRef Format,
                 const std::vector<KernelSupport> &Kernels,
                 llvm::raw_ostream &Out);

/// A unified diff, as `patch -p1` and `git apply` read it.
void writeDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
               llvm::raw_ostream &Out);

} // namespace cudalint
