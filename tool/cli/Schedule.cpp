#include "tool/cli/Schedule.h"

#include "tool/project/Discovery.h"
#include "tool/project/Paths.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

void Scheduler::lint(const std::vector<std::string> &Files) {
  Asked.insert(Files.begin(), Files.end());
  std::vector<std::string> Direct;
  for (const std::string &File : Files) {
    const Unit *Parsed = unit(File);
    if (Parsed && Parsed->NeedsParse && kindOf(File) == FileKind::Header)
      Headers.insert(File);
    else if (Parsed)
      Direct.push_back(File);
  }
  lintSources(Direct);
  lintThroughOtherSources();
  lintHeadersAlone();
}

/// Null if the file's command is unusable, which fails the file.
Unit *Scheduler::unit(const std::string &File) {
  if (!Units.contains(File) && !Results.contains(File)) {
    if (Expected<Unit> Made = Sources.unitFor(File))
      Units.emplace(File, std::move(*Made));
    else
      Results[File] = UnitResult::failed(toString(Made.takeError()));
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

void Scheduler::lintSources(const std::vector<std::string> &Files) {
  // One plain C++ file is enough to see a header's JIT calls.
  std::set<std::string> Claimed;
  for (bool Needed : {true, false})
    for (const std::string &File : Files)
      if (Unit &Source = Units.at(File);
          Source.NeedsParse == Needed && kindOf(File) != FileKind::Header)
        for (const std::string &Header : Source.Includes)
          if (Sources.scan(Header).MentionsJit)
            Source.NeedsParse |= Claimed.insert(Header).second;
  lintAll(Files);
}

void Scheduler::lintThroughOtherSources() {
  std::vector<std::string> Includers;
  for (const std::string &File : Sources.sourcesAround(Headers))
    if (!Asked.contains(File))
      if (const Unit *Source = unit(File);
          Source && !pendingIn(*Source).empty())
        Includers.push_back(File);
  lintSources(Includers);
}

/// Outermost first: an inner header may not parse without its includer.
void Scheduler::lintHeadersAlone() {
  while (!Headers.empty()) {
    std::set<std::string> Outermost = Headers;
    for (const std::string &Header : Headers)
      for (const std::string &Inner : pendingIn(Units.at(Header)))
        Outermost.erase(Inner);
    if (Outermost.empty())
      Outermost = Headers;
    for (const std::string &Header : Outermost)
      Headers.erase(Header);
    lintAll(to_vector(Outermost));
  }
}

void Scheduler::lintAll(ArrayRef<std::string> Files) {
  std::vector<std::pair<uint64_t, const Unit *>> Queue;
  for (const std::string &File : Files) {
    const Unit &Source = Units.at(File);
    uint64_t Size = 0;
    if (!Source.NeedsParse)
      Results[File] = lintUnit(Machine, Source, Settings.Lint);
    else
      Queue.emplace_back(sys::fs::file_size(File, Size) ? 0 : Size, &Source);
  }
  // The largest first, so that no core waits for one of them at the end.
  sort(Queue, std::greater());
  runInWorkers(
      Queue.size(), Settings.Limits,
      [&](size_t Job) {
        return lintUnit(Machine, *Queue[Job].second, Settings.Lint);
      },
      [&](size_t Job, UnitResult Result) {
        record(*Queue[Job].second, std::move(Result));
      });
}

void Scheduler::record(const Unit &Source, UnitResult Result) {
  if (Settings.Verbose)
    for (const std::string &Line : Result.Trace)
      errs() << displayPath(Source.Path) << ": " << Line << '\n';
  for (const std::string &File : Result.UserFiles)
    if (Asked.contains(File) && Units.contains(File) &&
        canCheck(Source, File) && Result.State != Status::Failed) {
      Headers.erase(File);
      SeenThrough[File].insert(Source.Path);
    }
  Results[Source.Path] = std::move(Result);
}

/// A file is as well checked as the best parse that read it.
FileStatus Scheduler::statusOf(const std::string &File) const {
  const UnitResult *Best = Results.contains(File) ? &Results.at(File) : nullptr;
  if (SeenThrough.contains(File) && (!Best || Best->State == Status::Partial))
    for (const std::string &Includer : SeenThrough.at(File))
      if (!Best || Results.at(Includer).State < Best->State)
        Best = &Results.at(Includer);
  return {File, Best->State, Best->Reasons};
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
    Outcome.Files.push_back(statusOf(File));
  for (const auto &[File, Result] : Results)
    for (const Finding &Fault : Result.Findings)
      if (Asked.contains(File) || concernsAsked(Fault))
        Outcome.Findings.push_back(Fault);
  Outcome.Findings = mergeFindings(std::move(Outcome.Findings), edits());
  return Outcome;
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
