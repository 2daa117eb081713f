#include "tool/passes/LintUnit.h"

#include "checks/Catalogue.h"
#include "checks/Comparison.h"
#include "tool/passes/Narrowing.h"
#include "tool/passes/PassLoop.h"
#include "tool/passes/PtxFile.h"
#include "tool/project/Discovery.h"
#include "tool/project/Files.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {
namespace {

class UnitLinter {
public:
  UnitLinter(const LintContext &Run, const Unit &File, Inputs &Read)
      : Run(Run), File(File), Read(Read),
        Named(File.Archs.empty() ? File.Flags.Targets : File.Archs),
        Archs(File.Archs.empty() ? unite(Run.Machine.Kit.archs(), Named)
                                 : Named) {}

  Error run() {
    PassLoop Loop(Run, File, Archs, Read, Result);
    if (Error Failed = Loop.run())
      return Failed;
    Comparison Passes{.AllArchs = Run.Machine.Kit.archs(),
                      .Ptxas = [&](const std::vector<PtxProbe> &Probes) {
                        auto Verdicts = Run.Options.Exhaustive
                                            ? askPtxas(Run.Machine.Kit, Probes)
                                            : Run.Shared.askPtxas(Probes);
                        // It may work next time.
                        Read.Reliable &=
                            Verdicts || Run.Machine.Kit.Ptxas.empty();
                        return Verdicts;
                      }};
    for (PassRecord &Record : Loop.Passes) {
      if (Record.Refusal)
        refuse(Record);
      else
        noteLosses(Record);
      Passes.Passes.push_back(std::move(Record.Facts));
    }
    if (!Archs.empty() && Refused == Archs)
      Result.addReason("it refuses every architecture that was checked: " +
                       Refusal);
    compare(Passes);
    if (Run.Options.WithSupport)
      tabulate(Passes);
    narrowToStated(Result.Findings, Named, without(Archs, Refused));
    dropImpliedVariants(Result.Findings, Named);
    return Error::success();
  }

  UnitResult Result;
  bool HeaderWasMissing = false;

private:
  /// Code that turns a target down need not compile for it, unless the project
  /// names that target.
  void refuse(PassRecord &Record) {
    ArchSet Targets = common(Record.Facts.Archs, Archs);
    Refused = unite(Refused, Targets);
    Refusal = Record.Refusal->Message;
    Record.Facts = {.Archs = common(Targets, Named), .Refused = true};
    if (!Record.Facts.Archs.empty())
      Record.Facts.Absences.push_back(
          {Absence::Refused, Record.Refusal->Draft, Refusal});
  }

  void noteLosses(const PassRecord &Record) {
    Result.ParseErrors = std::max(Result.ParseErrors, Record.Lost.size());
    HeaderWasMissing |= Record.HeaderWasMissing;
    // After a missing header, errors only repeat that it is missing.
    for (const LostCode &Lost : Record.Lost)
      if (!HeaderWasMissing && Result.Reasons.size() < MaxReasonsOfAKind)
        Result.addReason("code was lost to the parser at " +
                         describePlace(Lost.Draft.Where) + ": " + Lost.Message);
  }

  void compare(Comparison &Passes) {
    for (const Check &Entry : allChecks())
      if (const auto *Run = std::get_if<void (*)(Comparison &)>(&Entry.Run);
          Run && File.Checks.contains(std::string(Entry.Name))) {
        (*Run)(Passes);
        Result.add(Entry, std::exchange(Passes.Findings, {}));
      }
    for (std::string &Gap : Passes.Gaps)
      Result.addReason(std::move(Gap));
  }

  void tabulate(const Comparison &Passes) {
    ArchSet Broken = Refused;
    for (const Finding &Fault : Result.Findings)
      if (Fault.Effect == BreaksBuild)
        Broken = unite(Broken, Fault.Archs);
    for (KernelSupport &Kernel : kernelSupport(Passes.Passes)) {
      // A kernel that is empty everywhere does what it was written for.
      bool Idle = Kernel.targets(Support::Empty).size() == Kernel.On.size();
      std::map<Arch, Support> On;
      for (Arch Target : Archs)
        On[Target] = Broken.contains(Target)       ? Support::DoesNotBuild
                     : !Kernel.On.contains(Target) ? Support::Absent
                     : Idle                        ? Support::Works
                                                   : Kernel.On.at(Target);
      Kernel.On = std::move(On);
      Result.Kernels.push_back(std::move(Kernel));
    }
  }

  const LintContext &Run;
  const Unit &File;
  Inputs &Read;
  /// The architectures that the user or the project named, and those checked.
  ArchSet Named, Archs;
  ArchSet Refused;
  std::string Refusal;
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

Error checkReadable(const std::string &Path, uint64_t MaxBytes) {
  if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size > MaxBytes)
    return failure("it is larger than " + Twine(MaxBytes >> 20) +
                   " MiB; raise --max-file-size");
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).take_front(4096).count('\0') > 1)
    return failure("it is binary, or UTF-16; save source files as UTF-8");
  return Error::success();
}

UnitResult lintSource(const LintContext &Run, const Unit &File, Inputs &Read) {
  UnitLinter Linter(Run, File, Read);
  if (Error Failed = Linter.run())
    return UnitResult::failed(toString(std::move(Failed)));
  if (std::optional<Unit> Other = secondGuess(File, Linter))
    if (UnitLinter Retry(Run, *Other, Read);
        !errorToBool(Retry.run()) &&
        Retry.Result.ParseErrors < Linter.Result.ParseErrors)
      return std::move(Retry.Result);
  return std::move(Linter.Result);
}

} // namespace

UnitResult lintUnit(const LintContext &Run, const Unit &File) {
  if (Error Failed = checkReadable(File.Path, Run.Options.Limits.FileBytes))
    return UnitResult::failed(toString(std::move(Failed)));
  if (kindOf(File.Path) == FileKind::Ptx)
    return lintPtxFile(Run.Machine.Kit, File);
  if (!File.NeedsParse || File.Checks.empty())
    return {};
  // What builds does not depend on the checks that are chosen.
  Unit Whole = File;
  if (Run.Options.WithSupport)
    Whole.Checks = allCheckNames();
  Inputs Read;
  UnitResult Result = lintSource(Run, Whole, Read);
  Run.Shared.keepResult(File, Run.Options, Read, Result);
  return Result;
}

} // namespace cudalint
