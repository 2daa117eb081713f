#include "tool/linter/Linter.h"

#include "support/Progress.h"
#include "support/Signals.h"
#include "tool/linter/OtherCallers.h"
#include "tool/linter/Shard.h"
#include "tool/passes/Narrowing.h"
#include "tool/passes/cache/Fields.h"
#include "tool/project/Discovery.h"
#include "tool/report/Suppression.h"

using namespace llvm;

namespace cudalint {

LintRun Linter::lint(const std::vector<std::string> &Files, Editor *Follower) {
  Client = Follower;
  auto RunBatch = std::bind_front(&Linter::lintWithEmbedded, this);
  Schedule Run(Sources, Files, Settings.Scope, RunBatch);
  try {
    Run.lint();
    dropTestedElsewhere(Run.Results, Sources,
                        std::bind_front(&Linter::lintUnits, this));
  } catch (const Interrupted &) {
    if (!acceptTermination())
      throw;
    Run.abandon();
  }
  LintRun Done{reportOf(Run), std::move(Run.Results), {}, Run.IsAbandoned};
  for (const auto &[File, Result] : Done.Results)
    for (const KernelSupport &Kernel : Result.Kernels)
      if (Run.isAsked(File) || Run.isAsked(Kernel.At.Where.Path))
        Done.Kernels.push_back(Kernel);
  return Done;
}

/// A unit has two entries, so that trying a fix or typing in an editor does not
/// cost the result for the saved files.
static std::string keyOf(const LintContext &Run, const Unit &File,
                         bool ReadsBuffers) {
  // Messages name files as seen from the working directory.
  return Run.Shared.Entries.key("result", Run.Shared.MachineKey,
                                resolvePath("."), File, Run.Options,
                                ReadsBuffers);
}

/// The stored result, if none of its inputs has changed.
static std::optional<UnitResult> findResult(const LintContext &Run,
                                            const Unit &File) {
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

/// As lintUnit, and stores the result with all that its parses read, unless the
/// file failed.
static UnitResult lintAndKeep(const LintContext &Run, const Unit &File) {
  Inputs Read;
  UnitResult Result = lintUnit(Run, File, Read);
  bool ReadsBuffers = any_of(Result.UserFiles, [&](const auto &Path) {
    return Run.Files.Buffers.contains(Path);
  });
  if (Result.State != Status::Failed && Read.Reliable &&
      Read.Paths.contains(File.OpenedAs))
    Run.Shared.Entries.put(keyOf(Run, File, ReadsBuffers),
                           std::tie(Read, Result));
  return Result;
}

void Linter::lintUnits(ArrayRef<const Unit *> Units, ResultHandler Done) {
  LintContext Context{Machine, Settings.Lint, files(), Shared,
                      Units.empty() ? nullptr : std::exchange(Client, nullptr)};
  auto Finish = [&](const Unit &File, UnitResult Result) {
    if (Settings.Verbose) {
      for (const std::string &Line : Result.Trace)
        errs() << toPrintable(displayPath(File.Path) + ": " + Line) << '\n';
      for (const KernelVerdict &Kernel : Result.Verdicts)
        errs() << toPrintable(displayPath(File.Path) + ": kernel '" +
                              Kernel.Name +
                              (Kernel.Reasons.empty()
                                   ? "' is decided"
                                   : "' is not decided: " +
                                         llvm::join(Kernel.Reasons, "; ")))
               << '\n';
    }
    Done(File, std::move(Result));
  };
  std::vector<std::pair<uint64_t, const Unit *>> Queue;
  for (const Unit *File : Units) {
    stopIfInterrupted();
    if (Inputs Ignored; !File->NeedsParse || File->IsForeign)
      Finish(*File, lintUnit(Context, *File, Ignored));
    else if (auto Known = findResult(Context, *File))
      Finish(*File, std::move(*Known));
    else if (auto Past = Abandoned.find(encode(*File)); Past != Abandoned.end())
      Finish(*File, Past->second);
    else if (!Settings.Workers)
      Finish(*File, lintAndKeep(Context, *File));
    else
      Queue.emplace_back(costOf(*File, files()), File);
  }
  if (Queue.empty())
    return;
  // The largest first, so that no core waits for one of them at the end.
  sort(Queue, std::greater());
  Progress Bar(Queue.size(), Settings.ShowProgress);
  runInWorkers(
      Queue.size(), *Settings.Workers,
      [&](size_t Job) { return lintAndKeep(Context, *Queue[Job].second); },
      [&](size_t Job, UnitResult Result) {
        const Unit &File = *Queue[Job].second;
        if (Result.State == Status::Failed &&
            is_contained({ReasonKind::OverLimit, ReasonKind::Crashed},
                         Result.Reasons[0].Kind))
          Abandoned[encode(File)] = Result;
        Finish(File, std::move(Result));
        Bar.advance();
      },
      [&] { Bar.tick(); });
  Shared.Entries.prune();
}

/// Whether a finding involves a file that was asked for. Others come from files
/// that were parsed only for a header's sake.
static bool concernsAsked(const Finding &Fault, const Schedule &Run) {
  auto IsAsked = [&](const Location &Where) { return Run.isAsked(Where.Path); };
  return IsAsked(Fault.Where) || any_of(Fault.MacroLines, IsAsked) ||
         any_of(Fault.Notes,
                [&](const Note &Extra) { return IsAsked(Extra.Where); });
}

Report Linter::reportOf(const Schedule &Run) const {
  Report Outcome{.Files = Run.statuses(), .Texts = {files()}, .Part = Run.Part};
  std::map<std::pair<std::string, std::string>, bool> Wanted;
  for (const auto &[File, Result] : Run.Results)
    for (const Finding &Fault : Result.Findings) {
      auto [Wants, IsNew] = Wanted.try_emplace({Fault.Check, Fault.Where.Path});
      if (IsNew)
        Wants->second = Sources.wants(Fault.Check, Fault.Where.Path);
      if (Wants->second && (Run.isAsked(File) || concernsAsked(Fault, Run)))
        Outcome.Findings.push_back(Fault);
    }

  for (const auto &[File, Result] : Run.Results)
    for (const KernelVerdict &Verdict : Result.Verdicts)
      if (Run.isAsked(File) || Run.isAsked(Verdict.Where.Path))
        Outcome.Kernels.push_back(Verdict);
  mergeVerdicts(Outcome.Kernels);

  std::map<std::string, std::set<std::string>> ChecksRun;
  // A header's comment may serve a file that this run has not seen.
  for (const FileStatus &File : Outcome.Files)
    if (Settings.ReportUnusedNolint && File.State == Status::Checked &&
        (kindOf(File.Path) != FileKind::Header ||
         Settings.Scope.Part.Count == 1))
      ChecksRun[File.Path] = Sources.checksFor(File.Path);
  applyNolint(Outcome, ChecksRun);
  if (Settings.Accepted)
    Settings.Accepted->subtractFrom(Outcome);
  if (Settings.Folds)
    foldGroups(Outcome.Findings);
  Outcome.Findings = mergeFindings(std::move(Outcome.Findings));
  return Outcome;
}

std::vector<Finding> Linter::reportable(const std::string &File,
                                        std::vector<Finding> Findings) {
  Schedule Run(Sources, {File}, Settings.Scope, nullptr);
  Run.Results[File] = {.State = Status::Partial,
                       .Findings = std::move(Findings)};
  return reportOf(Run).Findings;
}

void Linter::setBuffer(const FileSystem::Text &Buffer) {
  bool IsNew =
      Sources.files().Buffers.insert_or_assign(Buffer->Path, Buffer).second;
  if (IsNew ||
      is_contained({FileKind::Python, FileKind::Other}, kindOf(Buffer->Path)))
    Sources.invalidate(Buffer->Path);
  else
    Sources.rescan(Buffer->Path);
  forgetResultsWith(Buffer->Path);
}

void Linter::dropBuffer(const std::string &Path) {
  Sources.files().Buffers.erase(Path);
  invalidate(Path);
}

void Linter::invalidate(const std::string &Path) {
  Sources.invalidate(Path);
  forgetResultsWith(Path);
}

void Linter::forgetResultsWith(const std::string &Path) {
  Shared.Checker.invalidate();
  std::erase_if(Abandoned, [&](const auto &Entry) {
    Unit File = *decode<Unit>(Entry.first);
    return File.Path == Path || File.Includes.contains(Path) ||
           File.HasUnknownIncludes;
  });
}

} // namespace cudalint
