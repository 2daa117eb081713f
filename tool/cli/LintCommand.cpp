#include "support/Signals.h"
#include "support/Text.h"
#include "tool/cli/Fixer.h"
#include "tool/cli/Workspace.h"
#include "tool/report/Formats.h"

using namespace llvm;

namespace cudalint {

/// Prints the summary.
static ExitStatus conclude(const Report &Outcome, const Options &Given) {
  writeSummary(Outcome, errs());
  if (Outcome.count(Status::Failed) ||
      (Given.Strict && Outcome.count(Status::Partial)))
    return CouldNotRun;
  return Outcome.Findings.empty() ? Clean : HasFindings;
}

static ExitStatus publish(const Report &Outcome, const Options &Given) {
  writeOutput(Given,
              std::bind_front(writeReport, Given.Format, std::cref(Outcome)));
  return conclude(Outcome, Given);
}

/// Leaves in \p Outcome what the files on the disk now hold.
static void fix(const Options &Given, Fixer Fixes, Report &Outcome) {
  const Report &Left = Fixes.fixInMemory();
  stopIfInterrupted();
  if (Given.Diff) {
    writeOutput(Given, [&](raw_ostream &Out) { Fixes.writeDiffs(Out); });
  } else {
    require(Fixes.save());
    Outcome = Left;
  }
  errs() << (Given.Diff ? "would apply " : "applied ")
         << counted(Fixes.fixCount(), "fix", "fixes") << " to "
         << counted(Fixes.fileCount(), "file", "files") << '\n';
}

ExitStatus lint(const Options &Given) {
  LinterSettings Settings = settingsFrom(Given);
  auto [Machine, Sources, Files] = Workspace::open(Given);
  // Before the linter, whose temporary folder must go first.
  DeferInterrupts Deferred;
  Linter Engine(Machine, Sources, std::move(Settings));
  LintRun Run = Engine.lint(Files);
  Report Outcome = Run.Outcome;
  if (Given.SupportMatrix) {
    writeOutput(Given, std::bind_front(writeMatrix, Given.Format, Run.Kernels));
    return conclude({.Files = Outcome.Files}, Given);
  }
  if (Given.Fix || Given.Diff)
    fix(Given, {Engine, Files, std::move(Run), Given.UnsafeFixes}, Outcome);
  if (!Given.WriteBaseline.empty()) {
    require(Baseline::write(Given.WriteBaseline, Outcome));
    errs() << "wrote "
           << counted(Outcome.Findings.size(), "finding", "findings")
           << " to the baseline\n";
    Outcome.Findings.clear();
  }
  addFingerprints(Outcome, std::bind_front(&Project::rootOf, &Sources));
  return Given.Diff ? conclude(Outcome, Given) : publish(Outcome, Given);
}

ExitStatus merge(const Options &Given) {
  if (Given.Paths.empty())
    throw Refusal("merge needs the shards' JSON reports");
  std::vector<Report> Parts;
  for (const std::string &Path : Given.Paths)
    Parts.push_back(require(readJson(Path)));
  return publish(mergeReports(std::move(Parts)), Given);
}

} // namespace cudalint
