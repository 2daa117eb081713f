#include "checks/Catalogue.h"
#include "tool/cli/Commands.h"
#include "tool/cli/Fixer.h"
#include "tool/project/Paths.h"
#include "tool/project/Selection.h"
#include "tool/report/Formats.h"

#include "toolkit/Process.h"
#include "toolkit/Text.h"

#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cudalint {

static Expected<RunSettings> settingsFrom(const Options &Given,
                                          const Toolkit &Kit) {
  RunSettings Settings{.Lint = {.Exhaustive = Given.Exhaustive},
                       .Verbose = Given.Verbose};
  if (Error Failed =
          selectChecks(Given.Checks, allCheckNames(), allCheckNames())
              .moveInto(Settings.Lint.Checks))
    return Failed;
  if (Settings.Lint.Checks.empty())
    return failure("'" + Given.Checks + "' leaves no check to run");
  if (!Given.Archs.empty())
    if (Error Failed =
            parseArchList(Given.Archs, Kit).moveInto(Settings.Lint.Archs))
      return Failed;
  if (Error Failed = parseCount("-j", Given.Jobs,
                                hardware_concurrency().compute_thread_count())
                         .moveInto(Settings.Limits.Parallel))
    return Failed;
  return Settings;
}

static void writeReport(const Report &Outcome, const Options &Given) {
  outs().enable_colors(Given.Colour == "always" ||
                       (Given.Colour == "auto" && outs().has_colors() &&
                        environment("NO_COLOR").empty()));
  (Given.Format == "json" ? writeJson : writeText)(Outcome, outs());
  outs().flush();
}

Expected<ExitStatus> lint(const Options &Given) {
  Expected<Platform> Machine =
      Platform::probe(Given.CudaPath, ownExecutable().string());
  if (!Machine)
    return Machine.takeError();
  Expected<RunSettings> Settings = settingsFrom(Given, Machine->Kit);
  if (!Settings)
    return Settings.takeError();
  Expected<Project> Sources =
      Project::open({Given.Database, Given.NvccFlags, Machine->SystemDirs});
  if (!Sources)
    return Sources.takeError();
  Expected<std::vector<std::string>> Files = Sources->discover(Given.Paths);
  if (!Files)
    return Files.takeError();

  Scheduler Run(*Machine, *Sources, *Settings);
  Run.lint(*Files);
  Report Outcome = Run.report();
  if (Given.Fix || Given.Diff) {
    Fixer Fixes(Run, Given.UnsafeFixes);
    Fixes.fixInMemory();
    if (Given.Diff) {
      Fixes.writeDiffs(outs());
    } else if (Error Failed = Fixes.save()) {
      return Failed;
    } else {
      Outcome = Run.report();
    }
    errs() << (Given.Diff ? "would apply " : "applied ")
           << counted(Fixes.fixCount(), "fix", "fixes") << " to "
           << counted(Fixes.fileCount(), "file", "files") << '\n';
  }
  if (!Given.Diff)
    writeReport(Outcome, Given);
  writeSummary(Outcome, errs());

  if (Outcome.count(Status::Failed) ||
      (Given.Strict && Outcome.count(Status::Partial)))
    return CouldNotRun;
  return Outcome.Findings.empty() ? Clean : HasFindings;
}

} // namespace cudalint
