// --fix and --diff. Fixes are made in memory and linted again there, so that a
// fix that breaks the parse is dropped before any file is written.

#include "support/Signals.h"
#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/report/Formats.h"
#include "tool/report/Patch.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Fixes that touch the same text take a round each.
constexpr int MaxRounds = 32;

using FixesByFile = std::map<std::string, std::vector<Fix>>;

bool parsesWorse(const LintRun &After, const LintRun &Before) {
  return any_of(After.Results, [&](const auto &Entry) {
    auto Old = Before.Results.find(Entry.first);
    return Old != Before.Results.end() &&
           (Entry.second.State > Old->second.State ||
            Entry.second.ParseErrors > Old->second.ParseErrors);
  });
}

struct Fixer {
  Linter &Lint;
  const std::vector<std::string> &Files;
  bool AllowUnsafe;
  /// What Lint has made of Files.
  LintRun Latest;
  std::map<std::string, std::string> Originals;
  std::vector<Fix> Rejected;
  size_t Applied = 0;

  /// For each file, the fixes that can be applied together.
  FixesByFile choose() const {
    FixesByFile Chosen;
    for (const Finding &Fault : Latest.Outcome.Findings)
      for (const Fix &Change : Fault.Fixes) {
        const std::string &Path = Change.Edits.front().Path;
        if ((!Change.Safe && !AllowUnsafe) || is_contained(Rejected, Change) ||
            Change.Edits[0].FileHash != xxh3_64bits(Lint.files().bytesOf(Path)))
          continue;
        if (none_of(Chosen[Path],
                    [&](const Fix &Other) { return conflict(Change, Other); }))
          Chosen[Path].push_back(Change);
      }
    return Chosen;
  }

  bool tryFixes(const FixesByFile &Fixes) {
    std::map<std::string, std::string> Before;
    for (const auto &[Path, Changes] : Fixes) {
      Before[Path] = Lint.files().bytesOf(Path);
      Lint.setBuffer(
          std::make_shared<Source>(Path, applyFixes(Changes, Before[Path])));
    }
    LintRun After = Lint.lint(Files);
    if (parsesWorse(After, Latest)) {
      for (const auto &[Path, Bytes] : Before)
        Lint.setBuffer(std::make_shared<Source>(Path, Bytes));
      return false;
    }
    Latest = std::move(After);
    Originals.merge(Before);
    for (const auto &Entry : Fixes)
      Applied += Entry.second.size();
    return true;
  }

  void fixInMemory() {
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
  }

  /// A file that cannot be written, or that has changed since it was read, is
  /// left as it is and named in the error.
  void save() const {
    std::vector<std::string> Failures;
    for (const auto &[Path, Original] : Originals)
      try {
        if (readFile(Path) != Original)
          throw Refusal("'" + displayPath(Path) +
                        "' changed while it was linted, and was not fixed");
        saveAtomically(displayPath(Path), Lint.files().bytesOf(Path));
      } catch (const Refusal &Cause) {
        Failures.emplace_back(Cause.what());
      }
    if (!Failures.empty())
      throw Refusal(cudalint::join(Failures, "\n"));
  }
};

} // namespace

Report fix(const Options &Given, Linter &Lint,
           const std::vector<std::string> &Files, const LintRun &First) {
  Fixer Fixes{Lint, Files, Given.UnsafeFixes, First};
  Fixes.fixInMemory();
  stopIfInterrupted();
  if (Given.Diff)
    writeOutput(Given, [&](raw_ostream &Out) {
      for (const auto &[Path, Old] : Fixes.Originals)
        writeDiff(displayPath(Path), Old, Lint.files().bytesOf(Path), Out);
    });
  else
    Fixes.save();
  errs() << (Given.Diff ? "would apply " : "applied ")
         << counted(Fixes.Applied, "fix", "fixes") << " to "
         << counted(Fixes.Originals.size(), "file", "files") << '\n';
  return Given.Diff ? First.Outcome : Fixes.Latest.Outcome;
}

} // namespace cudalint
