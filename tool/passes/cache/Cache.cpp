#include "tool/passes/cache/Cache.h"

#include "tool/passes/cache/Fields.h"

namespace cudalint {

static std::string describe(const Platform &Machine, const Store &Entries) {
  const Toolkit &Kit = Machine.Kit;
  std::error_code Ignored;
  return Entries.key("machine", Kit.Root.native(), Kit.Release,
                     Kit.Ptxas.native(),
                     std::filesystem::file_size(Kit.Ptxas, Ignored),
                     Machine.NvccBuild, Machine.ResourceDir, Machine.SystemDirs,
                     Machine.GccVersion, Machine.GccHeaders);
}

Cache::Cache(const StoreSettings &Settings, const Platform &Machine)
    : Entries(Settings, Machine.OwnFile),
      MachineKey(describe(Machine, Entries)), Machine(Machine) {}

std::string Cache::resultKey(const Unit &File,
                             const LintOptions &Options) const {
  // Messages name files as seen from the working directory.
  return Entries.key("result", MachineKey, resolvePath("."), File,
                     Options.WithSupport, Options.Limits);
}

static bool isCacheable(const LintOptions &Options) {
  return !Options.Exhaustive && Options.Edited.empty();
}

using StoredResult = std::pair<Inputs, UnitResult>;

std::optional<UnitResult> Cache::findResult(const Unit &File,
                                            const LintOptions &Options) {
  if (!isCacheable(Options))
    return std::nullopt;
  auto Stored = Entries.get<StoredResult>(resultKey(File, Options));
  if (!Stored || !Disk.unchanged(Stored->first))
    return std::nullopt;
  Stored->second.Trace = {"unchanged; the result is from the cache"};
  return std::move(Stored->second);
}

void Cache::keepResult(const Unit &File, const LintOptions &Options,
                       const Inputs &Read, const UnitResult &Result) const {
  if (isCacheable(Options) && Result.State != Status::Failed && Read.Reliable &&
      Read.Paths.contains(File.Path))
    Entries.put(resultKey(File, Options), std::tie(Read, Result));
}

std::optional<std::vector<PtxVerdict>>
Cache::askPtxas(const std::vector<PtxProbe> &Probes) const {
  auto KeyOf = [&](const PtxProbe &Probe) {
    return Entries.key("ptxas", MachineKey, Probe);
  };
  std::vector<PtxVerdict> Verdicts(Probes.size());
  std::vector<PtxProbe> New;
  std::vector<PtxVerdict *> Open;
  for (auto [Probe, Verdict] : llvm::zip(Probes, Verdicts)) {
    if (auto Known = Entries.get<PtxVerdict>(KeyOf(Probe))) {
      Verdict = std::move(*Known);
    } else {
      New.push_back(Probe);
      Open.push_back(&Verdict);
    }
  }
  if (New.empty())
    return Verdicts;
  auto Answers = cudalint::askPtxas(Machine.Kit, New);
  if (!Answers)
    return std::nullopt;
  for (auto [Probe, Answer, Verdict] : llvm::zip(New, *Answers, Open)) {
    Entries.put(KeyOf(Probe), Answer);
    *Verdict = std::move(Answer);
  }
  return Verdicts;
}

} // namespace cudalint
