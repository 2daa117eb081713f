#include "tool/cli/Fixer.h"

#include "tool/report/Diff.h"
#include "tool/report/Patch.h"

using namespace llvm;

namespace cudalint {

/// Fixes that touch the same text take a round each.
constexpr int MaxRounds = 32;

std::string Fixer::textOf(const std::string &Path) const {
  return expectedToOptional(readBytes(Path, Run.edits())).value_or("");
}

std::map<std::string, std::vector<Fix>> Fixer::choose() {
  std::map<std::string, std::vector<Fix>> Chosen;
  for (const Finding &Fault : Run.report().Findings)
    for (const Fix &Change : Fault.Fixes) {
      const std::string &Path = Change.Edits.front().Path;
      if ((!Change.Safe && !AllowUnsafe) || is_contained(Rejected, Change) ||
          !fits(Change, textOf(Path)))
        continue;
      if (none_of(Chosen[Path],
                  [&](const Fix &Other) { return conflict(Change, Other); }))
        Chosen[Path].push_back(Change);
    }
  return Chosen;
}

bool Fixer::tryFixes(const std::map<std::string, std::vector<Fix>> &Fixes) {
  Overlay Before, After;
  for (const auto &[Path, Changes] : Fixes) {
    Before[Path] = textOf(Path);
    After[Path] = applyFixes(Changes, Before[Path]);
  }
  if (!Run.tryEdits(After))
    return false;
  Originals.merge(Before);
  for (const auto &Entry : Fixes)
    Applied += Entry.second.size();
  return true;
}

void Fixer::fixInMemory() {
  for (int Round = 0; Round < MaxRounds; ++Round) {
    auto Chosen = choose();
    if (Chosen.empty())
      return;
    if (tryFixes(Chosen))
      continue;
    // One of them broke a parse. Fixes that follow a kept one no longer fit
    // their file, and come again in the next round.
    for (const auto &[Path, Changes] : Chosen) {
      if (Chosen.size() > 1 && tryFixes({{Path, Changes}}))
        continue;
      for (const Fix &Change : Changes) {
        if (Changes.size() > 1 && tryFixes({{Path, {Change}}}))
          break;
        Rejected.push_back(Change);
      }
    }
  }
}

void Fixer::writeDiffs(raw_ostream &Out) const {
  for (const auto &[Path, Original] : Originals)
    writeDiff(displayPath(Path), Original, textOf(Path), Out);
}

Error Fixer::save() const {
  Error Failures = Error::success();
  for (const auto &[Path, Original] : Originals)
    Failures = joinErrors(
        std::move(Failures),
        expectedToOptional(readBytes(Path)) == Original
            ? writeAtomically(Path, textOf(Path))
            : failure("'" + displayPath(Path) +
                      "' changed while it was linted, and was not fixed"));
  return Failures;
}

} // namespace cudalint
