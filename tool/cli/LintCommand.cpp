// The commands that yield findings: linting, the server and merge.

#include "support/Signals.h"
#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/report/Formats.h"
#include "tool/server/Server.h"

using namespace llvm;

namespace cudalint {

/// Sets \p Limit to \p Text times \p Scale, if that option was given.
template <class T>
static void readCount(const std::string &Option, const std::string &Text,
                      T &Limit, T Scale = 1) {
  unsigned Count = 0;
  if (Text.empty())
    return;
  if (StringRef(Text).getAsInteger(10, Count) || Count == 0)
    throw Refusal(Option + " needs a positive whole number, not '" + Text +
                  "'");
  Limit = Count * Scale;
}

static void readLimits(const Options &Given, LinterSettings &Settings) {
  WorkerLimits &Workers =
      Settings.Workers.emplace(WorkerLimits{affordableWorkers()});
  ParseLimits &Parser = Settings.Lint.Limits;
  readCount("-j", Given.Jobs, Workers.Parallel);
  readCount("--timeout", Given.Timeout, Workers.Seconds);
  readCount("--max-include-depth", Given.MaxIncludeDepth, Parser.IncludeDepth);
  readCount("--max-template-depth", Given.MaxTemplateDepth,
            Parser.TemplateDepth);
  readCount("--max-memory", Given.MaxMemory, Workers.MemoryBytes, MiB);
  readCount("--max-file-size", Given.MaxFileSize, Parser.FileBytes, MiB);
  readCount("--cache-size", Given.CacheSize, Settings.Storage.MaxBytes, MiB);
  if (Parser.IncludeDepth > DeepestInclude)
    throw Refusal("--max-include-depth can be at most " +
                  std::to_string(DeepestInclude) +
                  ", which is the limit of GCC and Clang too");
}

/// Checks the options that steer a run, and fills in their defaults.
static LinterSettings settingsFrom(const Options &Given) {
  LinterSettings Settings{.Lint = {.Exhaustive = Given.Exhaustive,
                                   .WithSupport = Given.SupportMatrix},
                          .Storage = storageOf(Given),
                          .ReportUnusedNolint = Given.UnusedNolint,
                          .Folds = Given.WriteBaseline.empty(),
                          .ShowProgress = !Given.Verbose,
                          .Verbose = Given.Verbose};
  readLimits(Given, Settings);
  if (Given.SupportMatrix &&
      !is_contained({"text", "markdown", "json"}, Given.Format))
    throw Refusal("--support-matrix is written as text, markdown or json");
  if (!Given.Shard.empty())
    Settings.Scope.Part = require(Shard::parse(Given.Shard));
  if (!Given.WriteBaseline.empty() &&
      !(Given.Shard.empty() && Given.ChangedSince.empty()))
    throw Refusal("--write-baseline needs a whole run: it would drop the "
                  "other files' entries");
  if (!Given.Baseline.empty() && Given.WriteBaseline.empty())
    Settings.Accepted = require(Baseline::load(Given.Baseline));
  return Settings;
}

/// Prints the summary, and chooses the exit status.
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

ExitStatus lint(const Options &Given) {
  LinterSettings Settings = settingsFrom(Given);
  // Outlives the rest, so that a signal leaves no temporary folder behind.
  DeferInterrupts Deferred;
  auto [Machine, Sources, Files] = Workspace::open(Given);
  Linter Lint(Machine, Sources, std::move(Settings));
  LintRun Run = Lint.lint(Files);
  warnOf(Sources.buildFiles());
  if (Run.WasTerminated) {
    errs() << "cudalint: terminated; the report has what was done, and no "
              "source or baseline was changed\n";
    addFingerprints(Run.Outcome, std::bind_front(&Project::rootOf, &Sources));
    if (!Given.SupportMatrix && !Given.Diff)
      publish(Run.Outcome, Given);
    return CouldNotRun;
  }
  if (Given.SupportMatrix) {
    writeOutput(Given, std::bind_front(writeMatrix, Given.Format, Run.Kernels));
    // The matrix is the answer, so findings do not fail the run.
    return conclude(Run.Outcome, Given) == CouldNotRun ? CouldNotRun : Clean;
  }
  Report Outcome = Given.Fix || Given.Diff ? fix(Given, Lint, Files, Run)
                                           : std::move(Run.Outcome);
  if (!Given.WriteBaseline.empty()) {
    saveAtomically(displayPath(Given.WriteBaseline),
                   Baseline::textFor(Given.WriteBaseline, Outcome));
    errs() << "wrote "
           << counted(Outcome.Findings.size(), "finding", "findings")
           << " to the baseline\n";
    Outcome.Findings.clear();
  }
  addFingerprints(Outcome, std::bind_front(&Project::rootOf, &Sources));
  return Given.Diff ? conclude(Outcome, Given) : publish(Outcome, Given);
}

ExitStatus serve(const Options &Given) {
  if (!Given.Paths.empty() || !Given.StdinName.empty())
    throw Refusal("server takes no path: the editor says which files to lint");
  LinterSettings Settings = settingsFrom(Given);
  WorkerLimits Limits = *std::exchange(Settings.Workers, std::nullopt);
  Settings.Lint.WithSupport = Settings.Scope.TakesOneIncluder = true;
  DeferInterrupts Deferred;
  auto [Machine, Sources, None] = Workspace::open(Given);
  Linter Lint(Machine, Sources, std::move(Settings));
  return serveEditor(Lint, Limits) ? Clean : HasFindings;
}

ExitStatus merge(const Options &Given) {
  if (Given.Paths.empty())
    throw Refusal("merge needs the shards' JSON reports");
  std::vector<Report> Parts;
  Parts.reserve(Given.Paths.size());
  for (const std::string &Path : Given.Paths)
    Parts.push_back(require(readJson(Path)));
  return publish(require(mergeReports(std::move(Parts))), Given);
}

} // namespace cudalint
