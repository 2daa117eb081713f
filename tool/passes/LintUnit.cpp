#include "tool/passes/LintUnit.h"

#include "tool/passes/UnitLinter.h"
#include "tool/project/Discovery.h"
#include "tool/project/PyTorch.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Each changes a file's flags so that it may parse better than it has, or
/// returns false.
bool guessCuda(Unit &File, const UnitResult &) {
  if (!File.MayBeCuda)
    return false;
  File.Lang = Language::Cuda;
  bool HasHostPass = !File.Compiler.IsNvrtc;
  File.Compiler = Dialect::nvcc();
  File.Compiler.HasHostPass = HasHostPass;
  return true;
}

/// A missing header may have been the way to the toolkit's.
bool guessToolkitHeaders(Unit &File, const UnitResult &Before) {
  append_values(File.Flags.ForcedIncludes, "cuda.h", "cuda_runtime_api.h",
                "nvrtc.h");
  return Before.has(ReasonKind::MissingHeader) && File.Lang != Language::Cuda;
}

bool guessEmptyMacros(Unit &File, const UnitResult &Before) {
  append_range(File.Flags.Macros, Before.UnknownMacros);
  return !Before.UnknownMacros.empty();
}

/// Not all that includes PyTorch is built by it.
bool guessNoPyTorchFlags(Unit &File, const UnitResult &Before) {
  for (const char *Switch : PyTorchSwitches)
    std::erase(File.Flags.Macros, Switch);
  return File.GuessesPyTorchFlags && !Before.has(ReasonKind::MissingHeader);
}

/// nvcc's default is C++17, but nothing says that this project uses it. A build
/// file may state one that is too old for this toolkit's headers.
bool guessStandard(Unit &File, const UnitResult &Before) {
  std::string Old = std::exchange(File.Flags.Standard, "gnu++20");
  bool IsOpen = File.HasReadFlags
                    ? !StringRef(Old).contains('2') &&
                          (!File.Flags.Known || Old.ends_with("11") ||
                           Old.ends_with("14"))
                    : Old.empty() && !File.Flags.Known;
  return IsOpen && !Before.has(ReasonKind::MissingHeader) &&
         File.Lang != Language::C;
}

bool guessLooseConstants(Unit &File, const UnitResult &Before) {
  File.HasLooseConstants = true;
  return Before.MissesConstant && !Before.has(ReasonKind::MissingHeader) &&
         File.Lang != Language::C;
}

/// Lints \p File, and leaves it with the guesses that lost the least code.
UnitResult lintAtBest(const LintContext &Run, Unit &File, Inputs &Read) {
  UnitResult Best = lintWhole(Run, File, Read);
  Run.Client = nullptr;
  for (auto Guess : {guessCuda, guessToolkitHeaders, guessEmptyMacros,
                     guessNoPyTorchFlags, guessStandard, guessLooseConstants}) {
    Unit Other = File;
    if (Best.State != Status::Partial || Best.ParseErrors == 0 ||
        !Guess(Other, Best))
      continue;
    if (UnitResult Retry = lintWhole(Run, Other, Read);
        Retry.State != Status::Failed && Retry.ParseErrors < Best.ParseErrors) {
      Best = std::move(Retry);
      File = std::move(Other);
    }
  }
  return Best;
}

void addBuild(UnitResult &Whole, UnitResult Part) {
  for (Reason &Why : Part.Reasons)
    Whole.addReason(Why.Kind, std::move(Why.Text));
  Whole.State = std::max(Whole.State, Part.State);
  Whole.ParseErrors += Part.ParseErrors;
  Whole.addFiles(Part.UserFiles, Part.SwitchedOff);
  append_range(Whole.Findings, std::move(Part.Findings));
  append_range(Whole.Kernels, std::move(Part.Kernels));
  append_range(Whole.Verdicts, std::move(Part.Verdicts));
  Whole.addBranches(Part);
  for (EmbeddedSource &Source : Part.Embedded)
    if (!is_contained(Whole.Embedded, Source))
      Whole.Embedded.push_back(std::move(Source));
  Whole.Trace.emplace_back("with other flags:");
  append_range(Whole.Trace, std::move(Part.Trace));
}

/// Whether \p Fault involves code that the passes of \p Earlier did not read.
bool wasHiddenFrom(const UnitResult &Earlier, const Finding &Fault) {
  auto IsHidden = [&](const Location &Where) {
    auto Branches = Earlier.SkippedLines.find(Where.Path);
    return Branches != Earlier.SkippedLines.end() &&
           any_of(Branches->second, [&](const auto &Lines) {
             return Lines.first <= Where.Line && Where.Line <= Lines.second;
           });
  };
  return !Earlier.UserFiles.contains(Fault.Where.Path) ||
         IsHidden(Fault.Where) || any_of(Fault.MacroLines, IsHidden) ||
         any_of(Fault.Notes,
                [&](const Note &Extra) { return IsHidden(Extra.Where); });
}

/// Where guessed switches hide code, the file is linted with each of them the
/// other way, and with all. The project may have no such build, so only the
/// hidden code counts, and only if the headers are here: they may be another
/// maker's.
UnitResult lintBuild(const LintContext &Run, Unit File, Inputs &Read) {
  const UnitResult First = lintAtBest(Run, File, Read);
  UnitResult Result = First;
  std::set<std::set<std::string>> Trials{First.HidingSwitches};
  for (const std::string &Switch : First.HidingSwitches)
    Trials.insert({Switch});
  for (const std::set<std::string> &Switches : Trials) {
    if (Switches.empty() || First.State == Status::Failed)
      continue;
    Unit Other = File;
    for (const std::string &Switch : Switches)
      if (File.UndecidedMacros.contains(Switch))
        Other.Flags.Macros.push_back(File.UndecidedMacros.at(Switch));
      else
        Other.Flags.Macros.erase(find(Other.Flags.Macros, "-D" + Switch));
    UnitResult Without = lintWhole(Run, Other, Read);
    if (Without.has(ReasonKind::MissingHeader) &&
        !First.has(ReasonKind::MissingHeader))
      continue;
    if (Without.ParseErrors > First.ParseErrors) {
      Without.State = Status::Checked;
      Without.Reasons.clear();
    }
    erase_if(Without.Findings, [&](const Finding &Fault) {
      return !wasHiddenFrom(First, Fault);
    });
    addBuild(Result, std::move(Without));
  }
  return Result;
}

UnitResult lintCode(const LintContext &Run, const Unit &File, Inputs &Read) {
  UnitResult Result = lintBuild(Run, File, Read);
  for (const Unit &Other : File.OtherBuilds)
    if (Other.NeedsParse) {
      UnitResult Part = lintBuild(Run, Other, Read);
      // A host compiler does not see a header's device code.
      if (Other.Lang != File.Lang)
        set_intersect(Part.UserFiles, Result.UserFiles);
      addBuild(Result, std::move(Part));
    }
  return Result;
}

/// Finds its kernels, which are linted as units of their own.
UnitResult readPython(const LintContext &Run, const Unit &File) {
  UnitResult Result;
  Expected<ReadKernels> Found =
      Reader{Run.Machine.Kit, Run.Files, Run.Shared.Entries, File.Root}.kernels(
          File.Path);
  if (!Found) {
    Result.addReason(ReasonKind::GaveUp, toString(Found.takeError()));
    return Result;
  }
  for (std::string &Problem : Found->Problems)
    Result.addReason(ReasonKind::GaveUp, std::move(Problem));
  Source Text(File.Path, Run.Files.bytesOf(File.Path));
  for (size_t Offset : Found->Unfollowed)
    Result.addReason(
        ReasonKind::Template,
        "only a run can tell the source that is compiled at " +
            describePlace(Text.locate(Offset)) +
            "; keep it in a string, or read it by a constant path");
  Result.Embedded = std::move(Found->Sources);
  if (!Result.Embedded.empty() || !Result.Reasons.empty())
    Result.UserFiles = {File.Path};
  return Result;
}

/// Text with no CUDA in it may have been named by a careless pattern.
UnitResult refuseForeign(const Unit &File) {
  UnitResult Result = UnitResult::failed(
      ReasonKind::BadInput,
      "its name does not tell its language; if it is CUDA, add -- -x cu");
  if (!File.NeedsParse)
    Result.State = Status::Partial;
  return Result;
}

} // namespace

UnitResult lintUnit(const LintContext &Run, const Unit &File, Inputs &Read) {
  if (File.IsForeign)
    return refuseForeign(File);
  if (uint64_t Most = Run.Options.Limits.FileBytes;
      Run.Files.sizeOf(File.Path) > Most)
    return UnitResult::failed(ReasonKind::OverLimit,
                              "it is larger than " +
                                  std::to_string(Most >> 20) +
                                  " MiB; raise --max-file-size");
  Expected<std::string> Text = Run.Files.textOf(File.Path);
  if (!Text)
    return UnitResult::failed(ReasonKind::BadInput, toString(Text.takeError()));
  if (StringRef(*Text).take_front(4096).count('\0') > 1)
    return UnitResult::failed(
        ReasonKind::BadInput,
        "it is binary, or UTF-16; save source files as UTF-8");
  if (kindOf(File.Path) == FileKind::Python)
    return readPython(Run, File);
  if (!File.WantsCallsOf.empty())
    return findCalls(Run, File, Read);
  UnitResult Result;
  if (kindOf(File.Path) == FileKind::Ptx)
    Result = lintPtx(Run, File, std::move(*Text));
  else if (File.NeedsParse && !File.Checks.empty())
    Result = lintCode(Run, File, Read);
  else
    return Result;
  Result.UserFiles.insert(File.Path);
  for (Finding &Fault : Result.Findings)
    moveToOrigin(Fault, Run.Files);
  for (KernelSupport &Kernel : Result.Kernels)
    Kernel.At = Site::at(originOf(Kernel.At.Where, Run.Files));
  for (KernelVerdict &Verdict : Result.Verdicts)
    Verdict.Where = originOf(Verdict.Where, Run.Files);
  mergeVerdicts(Result.Verdicts);
  for (const auto &[Line, Targets] : std::exchange(Result.Branches, {})) {
    Location Written = originOf({Line.first, Line.second, 1}, Run.Files);
    Result.Branches[{Written.Path, Written.Line}] |= Targets;
  }
  return Result;
}

} // namespace cudalint
