// Checks the options that steer a run, and fills in their defaults.

#include "tool/cli/Workspace.h"

using namespace llvm;

namespace cudalint {

/// Sets \p Limit to \p Text times \p Unit, if that option was given.
template <class T>
static void readCount(const std::string &Option, const std::string &Text,
                      T &Limit, T Unit = 1) {
  unsigned Count = 0;
  if (Text.empty())
    return;
  if (StringRef(Text).getAsInteger(10, Count) || Count == 0)
    throw Refusal(Option + " needs a positive whole number, not '" + Text +
                  "'");
  Limit = Count * Unit;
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

LinterSettings settingsFrom(const Options &Given) {
  LinterSettings Settings{
      .Lint = {.Exhaustive = Given.Exhaustive,
               .WithSupport = Given.SupportMatrix},
      .Storage = {.Folder = Given.CacheDir,
                  .Persistent = !Given.NoCache && !Given.Exhaustive},
      .ReportUnusedNolint = Given.UnusedNolint,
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

} // namespace cudalint
