#include "tool/passes/UnitLinter.h"

#include "analysis/device/Availability.h"
#include "analysis/host/Capability.h"
#include "analysis/jit/Programs.h"
#include "analysis/kernel/Studies.h"
#include "checks/CheckSet.h"
#include "tool/passes/LostCodeReasons.h"
#include "tool/passes/Narrowing.h"
#include "tool/passes/NvccFrontEnd.h"
#include "tool/passes/PassLoop.h"
#include "tool/passes/SkippedBodies.h"
#include "tool/project/Discovery.h"
#include "toolkit/PtxHeader.h"

using namespace llvm;

namespace cudalint {
namespace {

CheckSettings settingsFor(const Unit &File, const LintContext &Run) {
  const CompileFlags &Flags = File.Flags;
  bool IsWhole = !Flags.RelocatableDeviceCode && !Flags.LinksLater;
  return {.RelaxedConstexpr = Flags.Known
                                  ? std::optional(Flags.RelaxedConstexpr)
                                  : std::nullopt,
          .EmitsUncalled = Flags.RelocatableDeviceCode || Flags.DeviceDebug,
          .IsWholeProgram = Flags.Known ? std::optional(IsWhole) : std::nullopt,
          .HasStaticStubs =
              Flags.Known && !Flags.RelocatableDeviceCode && !Flags.SharesStubs,
          .Optimizes = !Flags.DeviceDebug,
          .Kit = Run.Machine.Kit,
          .MinCuda = File.MinCuda,
          .Releases = File.Releases,
          .FollowsReleases = Run.Options.WithSupport || File.followsReleases(),
          .CommandArchs = Flags.CommandArchs};
}

CheckSet checksFor(const Unit &File, const LintOptions &Options,
                   UnitResult &Result) {
  std::vector<const Check *> Chosen;
  for (const Check &Entry : allChecks())
    // What builds does not depend on the checks that are chosen.
    if ((Options.WithSupport && !Entry.StudiesKernels) ||
        File.Checks.contains(std::string(Entry.Name)))
      Chosen.push_back(&Entry);
  return {std::move(Chosen), Result.Findings};
}

/// Lints a file with one set of flags.
class UnitLinter {
public:
  UnitLinter(const LintContext &Run, const Unit &File, Inputs &Read,
             bool MaySkim)
      : Run(Run), Kit(Run.Machine.Kit), Read(Read), MayCompile(File.MayCompile),
        Stated(File.Archs.empty() ? File.Flags.Targets : File.Archs),
        Archs(File.Archs.empty() ? unite(Kit.archs(), Stated) : Stated),
        Settings(settingsFor(File, Run)),
        Checks(checksFor(File, Run.Options, Result)),
        Loop(Run, File, Archs, Settings, Read, Result) {
    bool IsCuda = File.Lang == Language::Cuda;
    std::vector<PassSummary> Passes =
        Loop.cover((File.Compiler.HasHostPass ? HostBit : 0) |
                       (IsCuda ? Loop.Space.mask(Archs) : 0),
                   [&](Pass &P) { inspect(P); }, MaySkim ? &Unread : nullptr);
    if (Result.LacksBodies)
      return;
    std::vector<PassSummary> Skims = skim(File);
    if (NeedsPasses)
      return;
    if (Result.State != Status::Failed)
      for (const auto *Parses : {&Passes, &Skims})
        Loop.coverReleases(*Parses, [&](Pass &P) { Checks.runPosing(P); });
    if (IsCuda && Result.State != Status::Failed) {
      explainLostCode(Passes, Loop.Space, Kit.archs(),
                      std::bind_front(&PassLoop::reparse, &Loop));
      findBuildErrors(Passes, buildErrorSearch(File));
    }
    Comparison Compared = comparisonOf(std::move(Passes));
    ArchSet Refused = noteGaps(Compared);
    if (IsCuda)
      Checks.compare(Compared);
    if (Run.Options.WithSupport)
      tabulate(Compared, Refused);
    NeedsPasses = any_of(Result.Findings,
                         std::bind_front(&UnitLinter::touchesUnread, this));
    narrowToStated(Result.Findings, Stated,
                   {File.Path, without(Archs, Refused)});
  }

  UnitResult Result;
  /// Unreached code has a fault, and only whole passes tell on which targets.
  bool NeedsPasses = false;

private:
  void inspect(Pass &P) {
    Checks.run(P, /*IsOnlyPass=*/P.Summary.ForHost &&
                      P.Summary.Archs == Loop.Space.archs(~TargetMask()));
    if (Checks.studiesKernels() && !P.Summary.Archs.empty())
      append_range(Result.Verdicts, P.analysis<kernel::Studies>().verdicts());
    Done |= {P.Summary.Archs, P.Summary.ForHost};
    // After an error, other flags may be tried, with other findings.
    if (Run.Client && P.Summary.Lost.empty())
      Run.Client->passed(findingsSoFar(), Done);
    if (Run.Options.WithSupport) {
      P.keep<Kernels>();
      noteBranches(P, P.Summary.Covered & ~targetsOf(Unread));
    }
    if (MayCompile && P.Summary.ForHost)
      Result.Embedded = jit::programsOf(P);
  }

  void noteBranches(const Pass &P, TargetMask Targets) {
    for (const ArchBranch &Taken : P.file().Branches)
      Result.Branches[{Taken.Directive.Path, Taken.Directive.Line}] |=
          {Loop.Space.archs(Targets), bool(Targets & HostBit)};
  }

  bool touchesUnread(const Finding &Fault) const {
    auto IsUnread = [&](const Location &Where) {
      return any_of(Unread,
                    [&](const Skimmed &Text) { return Text.contains(Where); });
    };
    return IsUnread(Fault.Where) || any_of(Fault.MacroLines, IsUnread);
  }

  /// Reads the other branches of the unreached code.
  std::vector<PassSummary> skim(const Unit &File) {
    UnitResult Seen;
    CheckSet Again = checksFor(File, Run.Options, Seen);
    std::vector<PassSummary> Skims = Loop.skim(Unread, [&](Pass &P) {
      Again.run(P, /*IsOnlyPass=*/true);
      if (Run.Options.WithSupport)
        noteBranches(P, P.Summary.Covered);
    });
    NeedsPasses =
        any_of(Skims,
               [](const PassSummary &Skim) {
                 return !Skim.LostLines.empty() || Skim.RefusedBy;
               }) ||
        any_of(Seen.Findings, [&](const Finding &Fault) {
          return touchesUnread(Fault) ||
                 !std::ranges::count(Result.Findings, Fault.identity(),
                                     &Finding::identity);
        });
    return Skims;
  }

  /// Without those that a later pass or another file may take back.
  std::vector<Finding> findingsSoFar() const {
    std::vector<Finding> Sure = Result.Findings;
    std::erase_if(Sure, [&](const Finding &Fault) {
      return findCheck(Fault.Check)->NarrowsToStated || touchesUnread(Fault) ||
             !Fault.UnlessCallersTest.empty();
    });
    narrowToStated(Sure, Stated, {});
    return Sure;
  }

  BuildErrorSearch buildErrorSearch(const Unit &File) {
    BuildErrorSearch Search{File.Flags.Known,
                            kindOf(File.Path) == FileKind::Header};
    Unit Unswitched = File;
    std::erase_if(Unswitched.Flags.Macros, [&](StringRef Macro) {
      return (File.Flags.Known ||
              !(File.HasReadFlags || File.GuessesPyTorchFlags)) &&
             (Macro.starts_with("-D__CUDA_NO_HALF") ||
              Macro.starts_with("-D__CUDA_NO_BFLOAT16") ||
              Macro.starts_with("-D__CUDA_NO_FP")) &&
             !Search.Switches.emplace_back(Macro).empty();
    });
    Search.ParseOthers = [this](TargetMask Targets) {
      return Loop.cover(Targets & Loop.Space.mask(without(Kit.archs(), Archs)),
                        [](Pass &) {});
    };
    Search.ParseUnswitched = [this, Unswitched](const PassSummary &Own) {
      return PassLoop(Run, Unswitched, Archs, Settings, Read, Result)
          .reparse(Own.Target, Own.Libraries);
    };
    Search.AskNvcc = [&](PassTarget Target) {
      Result.Trace.emplace_back("asking nvcc about an error");
      return askNvcc(Run, File, Target, *Archs.rbegin());
    };
    return Search;
  }

  Comparison comparisonOf(std::vector<PassSummary> Passes) {
    Comparison File{.AllArchs = Kit.archs(),
                    .StatedArchs = Stated,
                    .AskPtxas = std::bind_front(&UnitLinter::askPtxas, this),
                    .OtherTargets =
                        std::bind_front(&UnitLinter::otherTargets, this),
                    .GiveUp = [this](Reason Why) {
                      Result.addReason(Why.Kind, std::move(Why.Text));
                    }};
    for (PassSummary &Summary : Passes)
      (Summary.RefusedBy ? File.Refused : File.Passes)
          .push_back(std::move(Summary));
    return File;
  }

  std::optional<std::vector<PtxVerdict>>
  askPtxas(const std::vector<PtxProbe> &Probes) {
    auto Verdicts = Run.Options.Exhaustive ? cudalint::askPtxas(Kit, Probes)
                                           : Run.Shared.askPtxas(Probes);
    // It may work next time.
    Read.Reliable &= Verdicts || Kit.Ptxas.empty();
    return Verdicts;
  }

  const std::vector<PassSummary> &otherTargets(FactKeeper Keep) {
    auto [Entry, IsNew] = OtherPasses.try_emplace(Keep);
    if (IsNew) {
      Entry->second =
          Loop.cover(Loop.Space.mask(without(Kit.archs(), Archs)), Keep);
      std::erase_if(Entry->second, [](const PassSummary &Summary) {
        return Summary.RefusedBy.has_value();
      });
    }
    return Entry->second;
  }

  /// Names what the passes did not see, and returns the targets that the code
  /// turns down.
  ArchSet noteGaps(const Comparison &File) {
    bool HeaderWasMissing = false;
    for (const PassSummary &Summary : File.Passes) {
      Result.ParseErrors = std::max(Result.ParseErrors, Summary.Lost.size());
      HeaderWasMissing |= Summary.HeaderWasMissing;
      // After a missing header, errors only repeat that it is missing.
      for (const LostCode &Lost : Summary.Lost)
        if ((!HeaderWasMissing || Lost.What == ErrorKind::Directive) &&
            !Lost.InUnusedTemplate &&
            std::ranges::count(Result.Reasons, ReasonKind::LostCode,
                               &Reason::Kind) < MaxReasonsOfAKind)
          Result.addReason(ReasonKind::LostCode,
                           explainLoss(Lost, Summary, Run));
    }
    ArchSet Refused;
    for (const PassSummary &Summary : File.Refused)
      Refused = unite(Refused, Summary.Archs);
    if (!Archs.empty() && Refused == Archs)
      Result.addReason(ReasonKind::RefusedTargets,
                       "it refuses every architecture that was checked: " +
                           File.Refused.back().RefusedBy->Message +
                           "; name one that it takes with --arch" +
                           adviseOnToolkit(Archs, Kit));
    return Refused;
  }

  void tabulate(const Comparison &File, ArchSet Broken) {
    for (const Finding &Fault : Result.Findings)
      if (Fault.Does.FailsToBuild)
        Broken = unite(Broken, Fault.Archs);
    for (const PassSummary &Summary : File.Passes)
      if (Summary.IsBroken)
        Broken = unite(Broken, Summary.ForHost ? Archs : Summary.Archs);
    Result.Kernels = supportMatrix(File, Archs, Broken);
    for (const Finding &Fault : Result.Findings)
      for (KernelSupport &Kernel : Result.Kernels)
        if (Fault.Does == RefusesLaunch && Fault.Kernel == Kernel.Id)
          for (Arch Target : common(Fault.Archs, Archs))
            Kernel.On[Target] = std::max(Kernel.On[Target], Support::Refused);
  }

  const LintContext &Run;
  const Toolkit &Kit;
  Inputs &Read;
  const bool MayCompile;
  /// The architectures that the user or the project states, and those checked.
  const ArchSet Stated, Archs;
  const CheckSettings Settings;
  CheckSet Checks;
  PassLoop Loop;
  TargetSet Done;
  std::vector<Skimmed> Unread;
  std::map<FactKeeper, std::vector<PassSummary>> OtherPasses;
};

} // namespace

UnitResult lintWhole(const LintContext &Run, Unit &File, Inputs &Read) {
  if (!File.KeepsLibraryTemplates)
    File.KeepsLibraryTemplates = likelyNeedsBodies(Run, File);
  std::vector<std::string> Trace;
  for (bool MaySkim = true;;) {
    UnitLinter Attempt(Run, File, Read, MaySkim);
    append_range(Trace, std::move(Attempt.Result.Trace));
    if (Attempt.Result.LacksBodies &&
        !std::exchange(File.KeepsLibraryTemplates, true)) {
      rememberAwaiting(Run, File, *Attempt.Result.LacksBodies);
      Trace.emplace_back("again, with the bodies of the libraries' templates, "
                         "which may instantiate the project's:");
    } else if (Attempt.NeedsPasses) {
      MaySkim = false;
      Trace.emplace_back("again, with no skim, as unreached code has a fault:");
    } else {
      Attempt.Result.Trace = std::move(Trace);
      return std::move(Attempt.Result);
    }
  }
}

UnitResult findCalls(const LintContext &Run, const Unit &File, Inputs &Read) {
  UnitResult Result;
  CheckSettings Settings = settingsFor(File, Run);
  PassLoop(Run, File, Run.Machine.Kit.archs(), Settings, Read, Result)
      .cover(HostBit, [&](Pass &P) {
        Result.Calls = untestedCallsOf(P, File.WantsCallsOf);
      });
  return Result;
}

UnitResult lintPtx(const LintContext &Run, const Unit &File,
                   std::string Bytes) {
  Source Module(File.Path, std::move(Bytes));
  UnitResult Result;
  if (PtxHeader Header = parsePtxHeader(Module.Bytes);
      !Header.Isa || !Header.Target)
    Result.addReason(ReasonKind::BadInput,
                     "it does not begin with '.version' and '.target', as a "
                     "PTX module does; exclude it if it is not one");
  checksFor(File, Run.Options, Result)
      .run(PtxText{Module.Bytes, std::bind_front(&Source::locate, &Module),
                   settingsFor(File, Run)});
  return Result;
}

} // namespace cudalint
