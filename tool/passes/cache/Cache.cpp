#include "tool/passes/cache/Cache.h"

#include "analysis/kernel/terms/Solver.h"
#include "tool/passes/cache/Fields.h"

namespace cudalint {

static std::string describe(const Platform &Machine, const Store &Entries) {
  const Toolkit &Kit = Machine.Kit;
  std::error_code Ignored;
  return Entries.key(
      "machine", Kit.Root.native(), Kit.Release, Kit.Ptxas.native(),
      std::filesystem::file_size(Kit.Ptxas, Ignored), Machine.NvccBuild,
      Machine.ResourceDir, Machine.SystemDirs, Machine.GccVersion,
      Machine.GccHeaders, kernel::Solver::version());
}

Cache::Cache(const StoreSettings &Settings, const Platform &Machine,
             const FileSystem &Files)
    : Entries(Settings, Machine.OwnFile), Checker(Entries, Files),
      MachineKey(describe(Machine, Entries)), Machine(Machine) {}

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
