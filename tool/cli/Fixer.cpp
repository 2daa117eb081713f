// --fix and --diff. Fixes are made in memory and linted again there. One is
// kept only if its finding goes, and nothing gets worse.

#include "support/Signals.h"
#include "support/Text.h"
#include "tool/cli/Workspace.h"
#include "tool/report/Formats.h"
#include "tool/report/Patch.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {
namespace {

/// What tells findings apart once their lines have moved: the file, the check
/// and the subject.
using Kind = std::tuple<std::string, std::string, std::string>;
using Tally = std::map<Kind, int>;

Kind kindOf(const Finding &Fault) {
  return {Fault.Where.Path, Fault.Check, Fault.Subject};
}

/// A finding, and its fixes.
struct Candidate {
  const Finding *Fault;
  std::vector<Fix> Fixes;
};

using Batch = std::vector<const Candidate *>;

/// Each trial lints the files again. After this many have failed, a search no
/// longer looks for the good fixes in a batch that fails.
constexpr unsigned MaxFailedTrials = 64;

/// The search for the good fixes among those of files that are parsed together.
/// Other files' fixes cannot affect them, so all searches share their trials.
struct Search {
  Batch Kept;
  /// The last is tried next, on top of those that are kept.
  std::vector<Batch> Untried;
  /// The files that are parsed with the edited ones.
  std::set<std::string> Reach;
  unsigned FailedTrials = 0;
};

/// The stretches of a file that chosen fixes edit: their ends, by their starts.
struct Claims : std::map<unsigned, unsigned> {
  bool touches(const Edit &Change) const {
    auto After = upper_bound(Change.Offset + Change.Length);
    return After != begin() && std::prev(After)->second >= Change.Offset;
  }
};

bool isWorse(const UnitResult &After, const UnitResult &Before) {
  return After.State > Before.State || After.ParseErrors > Before.ParseErrors ||
         After.Reasons.size() > Before.Reasons.size();
}

/// Tries the fixes of one run that can be applied together.
class Round {
public:
  Round(Linter &Lint, const std::vector<std::string> &Files,
        const LintRun &Before, bool AllowUnsafe)
      : Lint(Lint), Files(Files), Before(Before) {
    choose(AllowUnsafe);
    divide();
  }

  /// Leaves the good fixes in the linter's buffers, and returns its run on
  /// them. Empty if there are none.
  std::optional<LintRun> run() {
    std::optional<LintRun> After;
    bool AllHeld = true;
    while (any_of(Searches, [](auto &Of) { return !Of.Untried.empty(); })) {
      stopIfInterrupted();
      apply();
      After = Lint.lint(Files);
      AllHeld = judge(*After);
    }
    if (!AllHeld)
      apply();
    if (Applied.empty())
      return std::nullopt;
    return AllHeld ? std::move(*After) : Lint.lint(Files);
  }

  /// The files that it may edit, as they were.
  std::map<std::string, std::string> Texts;
  /// How many fixes each file has got.
  std::map<std::string, size_t> Applied;
  /// Each with the number of fixes in the trial that it failed.
  std::map<const Finding *, size_t> Rejected;

private:
  /// Fixes that touch the same text take a round each.
  void choose(bool AllowUnsafe) {
    std::map<std::string, uint64_t> Hashes;
    std::map<std::string, Claims> Claimed;
    auto IsFree = [&](const Edit &Change) {
      if (auto [Text, IsNew] = Texts.try_emplace(Change.Path); IsNew) {
        Text->second = Lint.files().bytesOf(Change.Path);
        Hashes[Change.Path] = xxh3_64bits(Text->second);
      }
      return Change.FileHash == Hashes[Change.Path] &&
             !Claimed[Change.Path].touches(Change);
    };
    for (const Finding &Fault : Before.Outcome.Findings) {
      Candidate Next{&Fault};
      for (const Fix &Change : Fault.Fixes)
        if (Change.Safe || AllowUnsafe)
          Next.Fixes.push_back(Change);
      if (Next.Fixes.empty() || !all_of(Next.Fixes, [&](const Fix &Change) {
            return all_of(Change.Edits, IsFree);
          }))
        continue;
      for (const Fix &Change : Next.Fixes)
        for (const Edit &Part : Change.Edits)
          Claimed[Part.Path][Part.Offset] = Part.Offset + Part.Length;
      Candidates.push_back(std::move(Next));
    }
  }

  void divide() {
    EquivalenceClasses<StringRef> Together;
    for (const std::string &Path : make_first_range(Texts))
      Together.insert(Path);
    std::vector<std::pair<StringRef, std::set<std::string>>> Readers;
    for (const auto &[Unit, Result] : Before.Results) {
      std::set<std::string> Read = Result.UserFiles;
      Read.insert(Unit);
      StringRef First;
      for (const std::string &Path : Read)
        if (auto Edited = Texts.find(Path); Edited != Texts.end()) {
          First = First.empty() ? StringRef(Edited->first) : First;
          Together.unionSets(First, Edited->first);
        }
      if (!First.empty())
        Readers.emplace_back(First, std::move(Read));
    }
    std::map<StringRef, Search> ByLeader;
    for (const Candidate &Each : Candidates) {
      Search &Own =
          ByLeader[Together.getLeaderValue(Each.Fixes[0].Edits[0].Path)];
      Own.Untried.resize(1);
      Own.Untried[0].push_back(&Each);
      Own.Reach.insert(Each.Fault->Where.Path);
    }
    for (auto &[Edited, Read] : Readers)
      ByLeader[Together.getLeaderValue(Edited)].Reach.merge(Read);
    for (Search &Each : make_second_range(ByLeader))
      Searches.push_back(std::move(Each));
  }

  /// The fixes that are kept, and those that are tried next.
  Batch onTrial() const {
    Batch All;
    for (const Search &Each : Searches) {
      append_range(All, Each.Kept);
      if (!Each.Untried.empty())
        append_range(All, Each.Untried.back());
    }
    return All;
  }

  void apply() {
    std::map<std::string, std::vector<Fix>> ByFile;
    for (const Candidate *Each : onTrial())
      for (const Fix &Change : Each->Fixes)
        ByFile[Change.Edits[0].Path].push_back(Change);
    for (const auto &[Path, Old] : Texts) {
      auto Fixes = ByFile.find(Path);
      std::string New =
          Fixes == ByFile.end() ? Old : applyFixes(Fixes->second, Old);
      if (New != Lint.files().bytesOf(Path))
        Lint.setBuffer(std::make_shared<Source>(Path, std::move(New)));
    }
  }

  /// Moves each search on. Returns whether all that was tried is kept.
  bool judge(const LintRun &After) {
    Tally Excess;
    for (const Finding &Fault : After.Outcome.Findings)
      ++Excess[kindOf(Fault)];
    for (const Finding &Fault : Before.Outcome.Findings)
      --Excess[kindOf(Fault)];
    for (const Candidate *Each : onTrial())
      ++Excess[kindOf(*Each->Fault)];
    std::set<std::string> Harmed;
    for (const auto &[Which, Count] : Excess)
      if (Count > 0)
        Harmed.insert(std::get<0>(Which));
    for (const auto &[Unit, Result] : After.Results)
      if (auto Old = Before.Results.find(Unit);
          Old != Before.Results.end() && isWorse(Result, Old->second))
        Harmed.insert(Unit);

    bool AllHeld = true;
    for (Search &Each : Searches) {
      if (Each.Untried.empty())
        continue;
      Batch Tried = std::move(Each.Untried.back());
      Each.Untried.pop_back();
      if (none_of(Each.Reach,
                  [&](const auto &Path) { return Harmed.contains(Path); })) {
        append_range(Each.Kept, Tried);
        for (const Candidate *Good : Tried)
          for (const Fix &Change : Good->Fixes)
            ++Applied[Change.Edits[0].Path];
        continue;
      }
      AllHeld = false;
      if (++Each.FailedTrials > MaxFailedTrials || Tried.size() == 1) {
        for (const Candidate *Bad : Tried)
          Rejected[Bad->Fault] = Tried.size();
        continue;
      }
      auto Middle = Tried.begin() + Tried.size() / 2;
      Each.Untried.emplace_back(Middle, Tried.end());
      Each.Untried.emplace_back(Tried.begin(), Middle);
    }
    return AllHeld;
  }

  Linter &Lint;
  const std::vector<std::string> &Files;
  const LintRun &Before;
  std::vector<Candidate> Candidates;
  std::vector<Search> Searches;
};

struct Fixer {
  Linter &Lint;
  const std::vector<std::string> &Files;
  bool AllowUnsafe;
  /// What Lint has made of Files.
  LintRun Latest;
  std::map<std::string, std::string> Originals;
  std::map<std::string, size_t> Applied;
  size_t Dropped = 0;

  /// Each round lowers the number of findings, or is the last.
  void fixInMemory() {
    for (;;) {
      Round Next(Lint, Files, Latest, AllowUnsafe);
      std::optional<LintRun> After = Next.run();
      if (!After)
        return withdraw(Next.Rejected);
      for (const auto &[Path, Count] : Next.Applied) {
        Originals.emplace(Path, Next.Texts[Path]);
        Applied[Path] += Count;
      }
      Latest = std::move(*After);
    }
  }

  void withdraw(const std::map<const Finding *, size_t> &Rejected) {
    Dropped = Rejected.size();
    for (Finding &Fault : Latest.Outcome.Findings)
      if (auto Trial = Rejected.find(&Fault); Trial != Rejected.end()) {
        Fault.advise("the fix (" + Fault.Fixes[0].Title +
                     ") was tried and dropped: " +
                     (Trial->second == 1
                          ? "it left this finding, or brought a new one or an "
                            "error"
                          : "it was in a batch that failed, after too many "
                            "failures to try each fix alone"));
        Fault.Fixes.clear();
      }
  }

  /// A file that cannot be written, or that has changed since it was read, is
  /// left as it is. The report has its findings, and gives it as failed.
  void save() {
    std::map<std::string, std::string> Failures;
    for (const auto &[Path, Original] : Originals)
      try {
        if (readFile(Path) != Original)
          throw Refusal("'" + displayPath(Path) +
                        "' changed while it was linted, and was not fixed");
        saveAtomically(displayPath(Path), Lint.files().bytesOf(Path));
      } catch (const Refusal &Cause) {
        Failures[Path] = Cause.what();
      }
    if (Failures.empty())
      return;
    for (const std::string &Path : make_first_range(Failures)) {
      Lint.dropBuffer(Path);
      Originals.erase(Path);
    }
    Latest = Lint.lint(Files);
    std::vector<FileStatus> &Statuses = Latest.Outcome.Files;
    for (const auto &[Path, Cause] : Failures) {
      auto File = std::ranges::find(Statuses, Path, &FileStatus::Path);
      if (File == Statuses.end())
        File = Statuses.insert(File, {Path});
      File->State = Status::Failed;
      File->Reasons.insert(File->Reasons.begin(),
                           {Cause, ReasonKind::BadInput});
    }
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
  size_t Applied = 0;
  for (const std::string &Path : make_first_range(Fixes.Originals))
    Applied += Fixes.Applied[Path];
  errs() << (Given.Diff ? "would apply " : "applied ")
         << counted(Applied, "fix", "fixes") << " to "
         << counted(Fixes.Originals.size(), "file", "files");
  if (Fixes.Dropped)
    errs() << "; dropped " << Fixes.Dropped << " that failed when tried";
  errs() << '\n';
  return Given.Diff ? First.Outcome : Fixes.Latest.Outcome;
}

} // namespace cudalint
