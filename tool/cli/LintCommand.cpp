#include "support/Signals.h"
#include "support/Text.h"
#include "tool/cli/Fixer.h"
#include "tool/cli/Settings.h"
#include "tool/cli/Workspace.h"
#include "tool/report/Formats.h"
#include "tool/report/Matrix.h"

using namespace llvm;

namespace cudalint {

/// Leaves in \p Outcome what the files on the disk now hold.
static Error fix(const Options &Given, Fixer Fixes, Report &Outcome) {
  const Report &Left = Fixes.fixInMemory();
  stopIfInterrupted();
  if (Error Failed = Given.Diff ? writeOutput(Given,
                                              [&](raw_ostream &Out) {
                                                Fixes.writeDiffs(Out);
                                              })
                                : Fixes.save())
    return Failed;
  if (!Given.Diff)
    Outcome = Left;
  errs() << (Given.Diff ? "would apply " : "applied ")
         << counted(Fixes.fixCount(), "fix", "fixes") << " to "
         << counted(Fixes.fileCount(), "file", "files") << '\n';
  return Error::success();
}

Expected<ExitStatus> lint(const Options &Given) {
  Expected<LinterSettings> Settings = settingsFrom(Given);
  if (!Settings)
    return Settings.takeError();
  Expected<Workspace> Work = Workspace::open(Given);
  if (!Work)
    return Work.takeError();
  // Before the linter, whose temporary folder must go first.
  DeferInterrupts Deferred;
  Linter Engine(Work->Machine, Work->Sources, std::move(*Settings));
  LintRun Run = Engine.lint(Work->Files);
  Report Outcome = Run.Outcome;
  if (Given.SupportMatrix) {
    if (Error Failed = writeOutput(Given, [&](raw_ostream &Out) {
          writeMatrix(Given.Format, Run.Kernels, Out);
        }))
      return Failed;
    Outcome.Findings.clear();
    return conclude(Outcome, Given);
  }
  if (Given.Fix || Given.Diff)
    if (Error Failed =
            fix(Given, {Engine, Work->Files, std::move(Run), Given.UnsafeFixes},
                Outcome))
      return Failed;

  if (!Given.WriteBaseline.empty()) {
    if (Error Failed = Baseline::write(Given.WriteBaseline, Outcome))
      return Failed;
    errs() << "wrote "
           << counted(Outcome.Findings.size(), "finding", "findings")
           << " to the baseline\n";
    Outcome.Findings.clear();
  }
  addFingerprints(Outcome, [&](const std::string &File) {
    return Work->Sources.rootOf(File);
  });
  if (!Given.Diff)
    if (Error Failed = writeOutput(Given, [&](raw_ostream &Out) {
          writeReport(Given.Format, Outcome, Out);
        }))
      return Failed;
  return conclude(Outcome, Given);
}

Expected<ExitStatus> merge(const Options &Given) {
  if (Given.Paths.empty())
    return failure("merge needs the shards' JSON reports");
  std::vector<Report> Parts;
  for (const std::string &Path : Given.Paths)
    if (Error Failed = readJson(Path).moveInto(Parts.emplace_back()))
      return Failed;
  Report Outcome = mergeReports(std::move(Parts));
  if (Error Failed = writeOutput(Given, [&](raw_ostream &Out) {
        writeReport(Given.Format, Outcome, Out);
      }))
    return Failed;
  return conclude(Outcome, Given);
}

} // namespace cudalint
