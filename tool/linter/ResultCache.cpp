#include "tool/linter/ResultCache.h"

#include "tool/passes/cache/Fields.h"

namespace cudalint {

/// A unit has two entries, so that trying a fix or typing in an editor does not
/// cost the result for the saved files.
static std::string keyOf(const LintContext &Run, const Unit &File,
                         bool ReadsBuffers) {
  // Messages name files as seen from the working directory.
  return Run.Shared.Entries.key("result", Run.Shared.MachineKey,
                                resolvePath("."), File, Run.Options,
                                ReadsBuffers);
}

std::optional<UnitResult> findResult(const LintContext &Run, const Unit &File) {
  for (bool ReadsBuffers : {false, true}) {
    auto Stored = Run.Shared.Entries.get<std::pair<Inputs, UnitResult>>(
        keyOf(Run, File, ReadsBuffers));
    if (Stored && Run.Shared.Checker.unchanged(Stored->first)) {
      Stored->second.Trace = {"unchanged; the result is from the cache"};
      return std::move(Stored->second);
    }
  }
  return std::nullopt;
}

UnitResult lintAndKeep(const LintContext &Run, const Unit &File) {
  Inputs Read;
  UnitResult Result = lintUnit(Run, File, Read);
  bool ReadsBuffers = llvm::any_of(Result.UserFiles, [&](const auto &Path) {
    return Run.Files.Buffers.contains(Path);
  });
  if (Result.State != Status::Failed && Read.Reliable &&
      Read.Paths.contains(File.Path))
    Run.Shared.Entries.put(keyOf(Run, File, ReadsBuffers),
                           std::tie(Read, Result));
  return Result;
}

} // namespace cudalint
