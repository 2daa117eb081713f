#include "tool/cli/Settings.h"

#include "tool/linter/Memory.h"

#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cudalint {

/// What a worker needs on the heaviest files that we have measured.
constexpr uint64_t HeavyWorkerBytes = uint64_t(2) << 30;

static Error readLimits(const Options &Given, LinterSettings &Settings) {
  WorkerLimits &Workers = Settings.Workers.emplace();
  ParseLimits &Parser = Settings.Lint.Limits;
  Workers.Parallel =
      std::clamp<uint64_t>(freeMemory() / HeavyWorkerBytes, 1,
                           hardware_concurrency().compute_thread_count());
  for (const auto &[Name, Text, Count] :
       {std::tuple("-j", Given.Jobs, &Workers.Parallel),
        {"--timeout", Given.Timeout, &Workers.Seconds},
        {"--max-include-depth", Given.MaxIncludeDepth, &Parser.IncludeDepth},
        {"--max-template-depth", Given.MaxTemplateDepth,
         &Parser.TemplateDepth}})
    if (Error Failed = parseCount(Name, Text, *Count).moveInto(*Count))
      return Failed;
  for (const auto &[Name, Text, Bytes] :
       {std::tuple("--max-memory", Given.MaxMemory, &Workers.MemoryBytes),
        {"--max-file-size", Given.MaxFileSize, &Parser.FileBytes},
        {"--cache-size", Given.CacheSize, &Settings.Storage.MaxBytes}}) {
    Expected<unsigned> Mebibytes = parseCount(Name, Text, *Bytes >> 20);
    if (!Mebibytes)
      return Mebibytes.takeError();
    *Bytes = uint64_t(*Mebibytes) << 20;
  }
  if (Parser.IncludeDepth > DeepestInclude)
    return failure("--max-include-depth can be at most " +
                   Twine(DeepestInclude) +
                   ", which is the limit of GCC and Clang too");
  return Error::success();
}

Expected<LinterSettings> settingsFrom(const Options &Given) {
  LinterSettings Settings{
      .Lint = {.Exhaustive = Given.Exhaustive,
               .WithSupport = Given.SupportMatrix},
      .Storage = {.Folder = Given.CacheDir,
                  .Persistent = !Given.NoCache && !Given.Exhaustive},
      .ReportUnusedNolint = Given.UnusedNolint,
      .ShowProgress = !Given.Verbose,
      .Verbose = Given.Verbose};
  if (Error Failed = readLimits(Given, Settings))
    return Failed;
  if (Given.SupportMatrix &&
      !is_contained({"text", "markdown", "json"}, Given.Format))
    return failure("--support-matrix is written as text, markdown or json");
  if (!Given.Shard.empty())
    if (Error Failed = Shard::parse(Given.Shard).moveInto(Settings.Scope.Part))
      return Failed;
  if (!Given.WriteBaseline.empty() &&
      !(Given.Shard.empty() && Given.ChangedSince.empty()))
    return failure("--write-baseline needs a whole run: it would drop the "
                   "other files' entries");
  if (!Given.Baseline.empty() && Given.WriteBaseline.empty())
    if (Error Failed =
            Baseline::load(Given.Baseline).moveInto(Settings.Accepted))
      return Failed;
  return Settings;
}

} // namespace cudalint
