#include "tool/cli/Fixer.h"

#include "tool/report/Formats.h"
#include "tool/report/Patch.h"

using namespace llvm;

namespace cudalint {

/// Fixes that touch the same text take a round each.
constexpr int MaxRounds = 32;

std::map<std::string, std::vector<Fix>> Fixer::choose() {
  std::map<std::string, std::vector<Fix>> Chosen;
  for (const Finding &Fault : Latest.Outcome.Findings)
    for (const Fix &Change : Fault.Fixes) {
      const std::string &Path = Change.Edits.front().Path;
      if ((!Change.Safe && !AllowUnsafe) || is_contained(Rejected, Change) ||
          !fits(Change, Engine.files().bytesOf(Path)))
        continue;
      if (none_of(Chosen[Path],
                  [&](const Fix &Other) { return conflict(Change, Other); }))
        Chosen[Path].push_back(Change);
    }
  return Chosen;
}

static bool parsesWorse(const LintRun &After, const LintRun &Before) {
  return any_of(After.Results, [&](const auto &Entry) {
    auto Old = Before.Results.find(Entry.first);
    return Old != Before.Results.end() &&
           (Entry.second.State > Old->second.State ||
            Entry.second.ParseErrors > Old->second.ParseErrors);
  });
}

bool Fixer::tryFixes(const std::map<std::string, std::vector<Fix>> &Fixes) {
  std::map<std::string, std::string> Before;
  for (const auto &[Path, Changes] : Fixes) {
    Before[Path] = Engine.files().bytesOf(Path);
    Engine.setBuffer(
        std::make_shared<Source>(Path, applyFixes(Changes, Before[Path])));
  }
  LintRun After = Engine.lint(Files);
  if (parsesWorse(After, Latest)) {
    for (const auto &[Path, Bytes] : Before)
      Engine.setBuffer(std::make_shared<Source>(Path, Bytes));
    return false;
  }
  Latest = std::move(After);
  Originals.merge(Before);
  for (const auto &Entry : Fixes)
    Applied += Entry.second.size();
  return true;
}

const Report &Fixer::fixInMemory() {
  for (int Round = 0; Round < MaxRounds; ++Round) {
    auto Chosen = choose();
    if (Chosen.empty())
      break;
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
  return Latest.Outcome;
}

void Fixer::writeDiffs(raw_ostream &Out) const {
  for (const auto &[Path, Original] : Originals)
    writeDiff(displayPath(Path), Original, Engine.files().bytesOf(Path), Out);
}

Error Fixer::save() const {
  Error Failures = Error::success();
  for (const auto &[Path, Original] : Originals)
    Failures = joinErrors(
        std::move(Failures),
        readFile(Path) == Original
            ? writeAtomically(Path, Engine.files().bytesOf(Path))
            : failure("'" + displayPath(Path) +
                      "' changed while it was linted, and was not fixed"));
  return Failures;
}

} // namespace cudalint
