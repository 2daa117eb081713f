#include "tool/passes/LintUnit.h"

#include "checks/Catalogue.h"
#include "checks/Comparison.h"
#include "tool/passes/Narrowing.h"
#include "tool/passes/PassLoop.h"
#include "tool/passes/PtxFile.h"
#include "tool/project/Discovery.h"
#include "tool/project/Paths.h"

using namespace llvm;

namespace cudalint {
namespace {

class UnitLinter {
public:
  UnitLinter(const Platform &Machine, const Unit &File,
             const LintOptions &Options)
      : Machine(Machine), File(File), Options(Options),
        Named(File.Archs.empty() ? File.Flags.Targets : File.Archs),
        Archs(File.Archs.empty() ? unite(Machine.Kit.archs(), Named) : Named) {}

  Error run() {
    PassLoop Loop(Machine, File, Options, Archs, Result);
    if (Error Failed = Loop.run())
      return Failed;
    Comparison Passes{.AllArchs = Machine.Kit.archs(),
                      .Ptxas = [&](const std::vector<PtxProbe> &Probes) {
                        return askPtxas(Machine.Kit, Probes);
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
    if (Options.WithSupport)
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
    Record.Facts = {.Archs = common(Targets, Named)};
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

  const Platform &Machine;
  const Unit &File;
  const LintOptions &Options;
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
  if (kindOf(File.Path) == FileKind::Ptx)
    return lintPtxFile(Machine.Kit, File);
  if (!File.NeedsParse || File.Checks.empty())
    return {};
  // What builds does not depend on the checks that are chosen.
  if (Options.WithSupport && File.Checks != allCheckNames()) {
    Unit Whole = File;
    Whole.Checks = allCheckNames();
    return lintUnit(Machine, Whole, Options);
  }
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
