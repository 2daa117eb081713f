#include "tool/cli/Schedule.h"

#include "support/Progress.h"
#include "tool/project/Discovery.h"
#include "tool/report/Suppression.h"

#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace cudalint {

static bool isHeader(StringRef File) {
  return kindOf(File) == FileKind::Header;
}

void Scheduler::lint(const std::vector<std::string> &Files) {
  Asked.insert(Files.begin(), Files.end());
  std::vector<const Unit *> Usable;
  for (const std::string &File : Files)
    if (const Unit *Made = unit(File))
      Usable.push_back(Made);
  claimJitHeaders(Asked);
  std::vector<std::string> Direct;
  for (const std::string &File : Settings.Part.select(Usable)) {
    if (isHeader(File))
      Headers.insert(File);
    else
      Direct.push_back(File);
  }
  lintAll(Direct);
  // The first is for the sources of other shards.
  lintIncluders(Asked);
  lintIncluders(Sources.sourcesAround(Headers));
  lintHeadersAlone();
}

/// Null if the file's command is unusable, which fails the file.
Unit *Scheduler::unit(const std::string &File) {
  stopIfInterrupted();
  if (!Units.contains(File) && !Results.contains(File)) {
    if (Expected<Unit> Made = Sources.unitFor(File))
      Units.emplace(File, std::move(*Made));
    else
      Results[File] =
          UnitResult::failed(ReasonKind::BadFlags, toString(Made.takeError()));
  }
  auto Found = Units.find(File);
  return Found == Units.end() ? nullptr : &Found->second;
}

/// Device code is seen only by a file that nvcc compiles.
bool Scheduler::canCheck(const Unit &Includer,
                         const std::string &Header) const {
  return Includer.Lang == Language::Cuda ||
         Units.at(Header).Lang != Language::Cuda;
}

/// The headers still unchecked that \p Includer may check.
std::vector<std::string> Scheduler::pendingIn(const Unit &Includer) const {
  std::vector<std::string> Pending;
  for (const std::string &Header : Includer.Includes)
    if (Headers.contains(Header) && canCheck(Includer, Header))
      Pending.push_back(Header);
  return Pending;
}

/// One plain C++ file is enough to see a header's JIT calls.
void Scheduler::claimJitHeaders(const std::set<std::string> &Files) {
  std::set<std::string> Claimed;
  for (bool Needed : {true, false})
    for (const std::string &File : Files)
      if (Unit *Source = unit(File);
          Source && Source->NeedsParse == Needed && !isHeader(File))
        for (const std::string &Header : Source->Includes)
          if (Sources.scan(Header).MentionsJit)
            Source->NeedsParse |= Claimed.insert(Header).second;
}

void Scheduler::lintIncluders(std::set<std::string> Candidates) {
  std::erase_if(Candidates, [&](const std::string &File) {
    return Results.contains(File) || isHeader(File) || !unit(File) ||
           pendingIn(Units.at(File)).empty();
  });
  claimJitHeaders(Candidates);
  std::erase_if(Candidates, [&](const std::string &File) {
    return !Units.at(File).NeedsParse;
  });
  lintAll(to_vector(Candidates));
}

/// Outermost first: an inner header may not parse without its includer.
void Scheduler::lintHeadersAlone() {
  while (!Headers.empty()) {
    std::set<std::string> Outermost = Headers;
    for (const std::string &Header : Headers)
      set_subtract(Outermost, pendingIn(Units.at(Header)));
    if (Outermost.empty())
      Outermost = Headers;
    set_subtract(Headers, Outermost);
    lintAll(to_vector(Outermost));
  }
}

void Scheduler::lintAll(ArrayRef<std::string> Files) {
  LintContext Run{Machine, Settings.Lint, Shared};
  std::vector<std::pair<uint64_t, const Unit *>> Queue;
  for (const std::string &File : Files) {
    stopIfInterrupted();
    const Unit &Source = Units.at(File);
    if (!Source.NeedsParse)
      Results[File] = lintUnit(Run, Source);
    else if (auto Known = Shared.findResult(Source, Settings.Lint))
      record(Source, std::move(*Known));
    else
      Queue.emplace_back(costOf(Source), &Source);
  }
  if (Queue.empty())
    return;
  // The largest first, so that no core waits for one of them at the end.
  sort(Queue, std::greater());
  Progress Bar(Queue.size(), !Settings.Verbose);
  runInWorkers(
      Queue.size(), Settings.Limits,
      [&](size_t Job) { return lintUnit(Run, *Queue[Job].second); },
      [&](size_t Job, UnitResult Result) {
        record(*Queue[Job].second, std::move(Result));
        Bar.advance();
      });
  Shared.Entries.prune();
}

void Scheduler::record(const Unit &Source, UnitResult Result) {
  if (Settings.Verbose)
    for (const std::string &Line : Result.Trace)
      errs() << toPrintable(displayPath(Source.Path) + ": " + Line) << '\n';
  for (const std::string &File : Result.UserFiles)
    if (Asked.contains(File) && Units.contains(File) &&
        canCheck(Source, File) && Result.State != Status::Failed) {
      Headers.erase(File);
      SeenThrough[File].insert(Source.Path);
    }
  Results[Source.Path] = std::move(Result);
}

/// A file is as well checked as the best parse that read it. Empty for a file
/// of another shard.
std::optional<FileStatus> Scheduler::statusOf(const std::string &File) const {
  std::set<FileStatus> Parses;
  if (auto Own = Results.find(File); Own != Results.end())
    Parses.insert({File, Own->second.State, Own->second.Reasons});
  if (auto Seen = SeenThrough.find(File); Seen != SeenThrough.end())
    for (const std::string &Includer : Seen->second)
      // A header with no CUDA in it has nothing of its own to lose.
      Parses.insert(Units.at(File).NeedsParse
                        ? FileStatus{File, Results.at(Includer).State,
                                     Results.at(Includer).Reasons}
                        : FileStatus{File});
  return Parses.empty() ? std::nullopt : std::optional(*Parses.begin());
}

/// Of a file that was parsed only for a header's sake, the findings that
/// involve a file that was asked for.
bool Scheduler::concernsAsked(const Finding &Fault) const {
  auto IsAsked = [&](const Location &Where) {
    return Asked.contains(Where.Path);
  };
  return IsAsked(Fault.Where) || any_of(Fault.MacroLines, IsAsked) ||
         any_of(Fault.Notes,
                [&](const Note &Extra) { return IsAsked(Extra.Where); });
}

Report Scheduler::report() const {
  Report Outcome;
  for (const std::string &File : Asked)
    if (std::optional<FileStatus> Known = statusOf(File))
      Outcome.Files.push_back(*Known);
  for (const auto &[File, Result] : Results)
    for (const Finding &Fault : Result.Findings)
      if ((Asked.contains(File) || concernsAsked(Fault)) &&
          Sources.wants(Fault.Check, Fault.Where.Path))
        Outcome.Findings.push_back(Fault);

  SourceLines Lines(edits());
  Suppressions Comments(Lines);
  Outcome.Findings = Comments.filter(std::move(Outcome.Findings));
  // A header's comment may serve a file that this run has not seen.
  for (const FileStatus &File : Outcome.Files)
    if (Settings.ReportUnusedNolint && File.State == Status::Checked &&
        (!isHeader(File.Path) || Settings.Part.Count == 1))
      append_range(Outcome.Findings,
                   Comments.unused(File.Path, Units.at(File.Path).Checks));
  Outcome.Findings = mergeFindings(std::move(Outcome.Findings));
  if (Settings.Accepted)
    Settings.Accepted->subtractFrom(Outcome.Findings, edits());
  return Outcome;
}

std::vector<KernelSupport> Scheduler::kernels() const {
  std::vector<KernelSupport> Kernels;
  for (const auto &[File, Result] : Results)
    for (const KernelSupport &Kernel : Result.Kernels)
      if (Asked.contains(File) || Asked.contains(Kernel.At.Where.Path))
        Kernels.push_back(Kernel);
  return Kernels;
}

bool Scheduler::tryEdits(const Overlay &Edits) {
  std::map<std::string, UnitResult> Before;
  for (const auto &[File, Result] : Results)
    if (any_of(Edits, [&](const auto &Edit) {
          return Result.UserFiles.contains(Edit.first);
        }))
      Before.emplace(File, Result);
  Overlay Earlier = edits();
  for (const auto &[Path, Text] : Edits)
    Settings.Lint.Edited[Path] = Text;
  lintAll(to_vector_of<std::string>(make_first_range(Before)));
  if (all_of(Before, [&](const auto &Old) {
        const UnitResult &New = Results.at(Old.first);
        return New.State <= Old.second.State &&
               New.ParseErrors <= Old.second.ParseErrors;
      }))
    return true;
  Settings.Lint.Edited = std::move(Earlier);
  for (auto &[File, Result] : Before)
    Results[File] = std::move(Result);
  return false;
}

} // namespace cudalint
