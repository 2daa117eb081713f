#include "tool/passes/LintUnit.h"

#include "checks/Catalogue.h"
#include "tool/passes/Coverage.h"
#include "tool/passes/Parser.h"
#include "tool/project/Paths.h"
#include "tool/project/PyTorch.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Reasons of one kind past this many say nothing new.
constexpr size_t MaxReasonsOfAKind = 3;

ArchSet unite(ArchSet First, const ArchSet &Second) {
  First.insert(Second.begin(), Second.end());
  return First;
}

std::string explainMissing(StringRef Header) {
  return ("header '" + Header + "' was not found; " +
          (isPyTorchHeader(Header)
               ? "activate a Python environment that has PyTorch"
               : "give a compilation database with -p, or its folder with -- "
                 "-I"))
      .str();
}

class UnitLinter {
public:
  UnitLinter(const Platform &Machine, const Unit &File,
             const LintOptions &Options)
      : Machine(Machine), File(File), Options(Options),
        Named(File.Archs.empty() ? File.Flags.Targets : File.Archs),
        Archs(File.Archs.empty() ? unite(Machine.Kit.archs(), Named) : Named),
        Space(unite(Machine.Kit.archs(), Archs)) {
    Settings.EmitsUncalled =
        File.Flags.RelocatableDeviceCode || File.Flags.DeviceDebug;
    Settings.Kit = Machine.Kit;
    Settings.MinCuda = File.MinCuda;
    if (File.Flags.Known)
      Settings.RelaxedConstexpr = File.Flags.RelaxedConstexpr;
  }

  Error run() {
    auto Invocation = createInvocation(Machine, File, Archs);
    if (!Invocation)
      return Invocation.takeError();
    Pending = HostBit | (File.Lang == Language::Cuda ? Space.mask(Archs) : 0);
    while (Pending) {
      ArchSet Left = Space.archs(Pending);
      PassTarget Target = Left.empty() ? PassTarget() : *Left.rbegin();
      if (Error Failed = parse(
              {**Invocation, Space, Target, Options.Edited, Options.Exhaustive},
              [&](Parse &Parsed) { inspect(Parsed, Target); }))
        return Failed;
    }
    if (Refusal && !AnyDevicePass)
      addReason("it refuses every architecture that was checked: #error " +
                *Refusal);
    dropImpliedVariants();
    return Error::success();
  }

  UnitResult Result;
  bool HeaderWasMissing = false;

private:
  void inspect(Parse &Parsed, PassTarget Target) {
    Pass P(std::move(Parsed.File), Settings);
    TargetMask Covered = cover(P, Parsed.Log, Target);
    Pending &= ~Covered;
    Result.UserFiles.insert(Parsed.Included.UserFiles.begin(),
                            Parsed.Included.UserFiles.end());
    // Code that turns a target down with #error need not compile for it.
    if (Parsed.Errors.Refusal && Target) {
      Refusal = Parsed.Errors.Refusal;
      Covered &= HostBit;
    }
    AnyDevicePass |= Covered > HostBit;
    if (!Covered)
      return;
    runChecks(P, Covered);
    noteLosses(P, Parsed);
  }

  /// The pending targets that this pass stands for.
  TargetMask cover(Pass &P, const ArchLog &Log, PassTarget Target) {
    TargetMask Covered = Options.Exhaustive ? Space.bit(Target) : Pending;
    Result.Trace.push_back("pass for " +
                           (Target ? Target->name() : "the host"));
    for (const Difference &Apart :
         findDifferences(P, Log, Covered & ~Space.bit(Target))) {
      Covered &= ~Apart.Targets;
      std::vector<std::string> Names = archNames(Space.archs(Apart.Targets));
      if (Apart.Targets & HostBit)
        Names.emplace_back("the host");
      Result.Trace.push_back("  not for " + join(Names, ", ") + ": " +
                             Apart.Cause);
    }
    return Covered;
  }

  void runChecks(Pass &P, TargetMask Covered) {
    ArchSet Targets = Space.archs(Covered);
    for (const Check &Entry : allChecks()) {
      bool OnDevice = Entry.RunsOn == Side::Device;
      if (!File.Checks.contains(std::string(Entry.Name)) ||
          (OnDevice ? Targets.empty() : !(Covered & HostBit)))
        continue;
      Entry.Run(P);
      for (Finding &Fault : P.takeFindings()) {
        Fault.Check = Entry.Name;
        Fault.Level = Entry.Level;
        if (OnDevice)
          Fault.Archs = Targets;
        Result.Findings.push_back(std::move(Fault));
      }
    }
  }

  void noteLosses(const Pass &P, const Parse &Parsed) {
    auto Describe = [&](clang::SourceLocation Loc, const std::string &Message) {
      Location Where = P.locate(Loc);
      return displayPath(Where.Path) + ":" + std::to_string(Where.Line) + ": " +
             Message;
    };
    Result.ParseErrors =
        std::max<size_t>(Result.ParseErrors,
                         count_if(Parsed.Errors.Errors, [](const auto &Lost) {
                           return Lost.UserLoc.isValid();
                         }));
    if (const auto &Fatal = Parsed.Errors.Fatal) {
      addReason("the parser gave up at " +
                Describe(Fatal->Loc, Fatal->Message));
      Result.State = Status::Failed;
    }
    for (StringRef Header :
         ArrayRef(Parsed.Included.Missing).take_front(MaxReasonsOfAKind)) {
      addReason(explainMissing(Header));
      HeaderWasMissing = true;
    }
    // After a missing header, errors only repeat that it is missing.
    if (HeaderWasMissing)
      return;
    for (const ParseErrors::Error &Lost : Parsed.Errors.Errors)
      if (Lost.UserLoc.isValid() && Result.Reasons.size() < MaxReasonsOfAKind)
        addReason("code was lost to the parser at " +
                  Describe(Lost.UserLoc, Lost.Message));
  }

  void addReason(std::string Reason) {
    Result.State = std::max(Result.State, Status::Partial);
    if (!is_contained(Result.Reasons, Reason))
      Result.Reasons.push_back(std::move(Reason));
  }

  /// "sm_90" says sm_90a too, unless the user named that.
  void dropImpliedVariants() {
    std::map<std::tuple<std::string, std::string, unsigned>, ArchSet> Affected;
    auto AllOf = [&](const Finding &Fault) -> ArchSet & {
      return Affected[{Fault.Check, Fault.Where.Path, Fault.Where.Line}];
    };
    for (const Finding &Fault : Result.Findings)
      AllOf(Fault).insert(Fault.Archs.begin(), Fault.Archs.end());
    for (Finding &Fault : Result.Findings)
      std::erase_if(Fault.Archs, [&](Arch Target) {
        return !Target.isPlain() && !Named.contains(Target) &&
               AllOf(Fault).contains({Target.Number});
      });
  }

  const Platform &Machine;
  const Unit &File;
  const LintOptions &Options;
  /// The architectures that the user or the project named, and those checked.
  ArchSet Named, Archs;
  TargetSpace Space;
  CheckSettings Settings;
  TargetMask Pending = 0;
  std::optional<std::string> Refusal;
  bool AnyDevicePass = false;
};

/// Other flags that may parse a partial file better.
std::optional<Unit> secondGuess(Unit File, const UnitLinter &First) {
  if (First.Result.State != Status::Partial || First.Result.ParseErrors == 0)
    return std::nullopt;
  // A missing header may have been the way to the toolkit's.
  if (First.HeaderWasMissing && File.Lang != Language::Cuda)
    append_values(File.Flags.ForcedIncludes, "cuda.h", "cuda_runtime_api.h",
                  "nvrtc.h");
  // nvcc's default is C++17, but nothing says that this project uses it.
  else if (!First.HeaderWasMissing && !File.Flags.Known &&
           File.Flags.Standard.empty() && File.Lang != Language::C)
    File.Flags.Standard = "gnu++20";
  else
    return std::nullopt;
  return File;
}

Error checkReadable(const std::string &Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).take_front(4096).count('\0') > 1)
    return failure("it is binary, or UTF-16; save source files as UTF-8");
  return Error::success();
}

} // namespace

UnitResult lintUnit(const Platform &Machine, const Unit &File,
                    const LintOptions &Options) {
  if (Error Failed = checkReadable(File.Path))
    return UnitResult::failed(toString(std::move(Failed)));
  if (!File.NeedsParse || File.Checks.empty())
    return {};
  UnitLinter Linter(Machine, File, Options);
  if (Error Failed = Linter.run())
    return UnitResult::failed(toString(std::move(Failed)));

  if (std::optional<Unit> Other = secondGuess(File, Linter))
    if (UnitLinter Retry(Machine, *Other, Options);
        !errorToBool(Retry.run()) &&
        Retry.Result.ParseErrors < Linter.Result.ParseErrors)
      return std::move(Retry.Result);
  return std::move(Linter.Result);
}

} // namespace cudalint
