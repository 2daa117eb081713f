#include "tool/passes/PassLoop.h"

#include "checks/Catalogue.h"
#include "tool/passes/Coverage.h"
#include "tool/project/PyTorch.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

static std::string explainMissing(StringRef Header) {
  return ("header '" + Header + "' was not found; " +
          (isPyTorchHeader(Header)
               ? "activate a Python environment that has PyTorch"
               : "give a compilation database with -p, or its folder with -- "
                 "-I"))
      .str();
}

static std::string nameOf(PassTarget Target) {
  return Target ? Target->name() : "the host";
}

PassLoop::PassLoop(const LintContext &Run, const Unit &File,
                   const ArchSet &Archs, Inputs &Read, UnitResult &Result)
    : Space(unite(Run.Machine.Kit.archs(), Archs)), Machine(Run.Machine),
      File(File), Options(Run.Options), Archs(Archs), Read(Read),
      Result(Result), Preambles(Run, File, Archs, Result.Trace) {
  Settings.EmitsUncalled =
      File.Flags.RelocatableDeviceCode || File.Flags.DeviceDebug;
  Settings.Kit = Machine.Kit;
  Settings.MinCuda = File.MinCuda;
  Settings.CommandArchs = File.Flags.CommandArchs;
  if (File.Flags.Known)
    Settings.RelaxedConstexpr = File.Flags.RelaxedConstexpr;
}

Error PassLoop::run() {
  if (Error Failed =
          createInvocation(Machine, File, Archs).moveInto(Invocation))
    return Failed;
  if (Error Failed = coverAll(
          HostBit | (File.Lang == Language::Cuda ? Space.mask(Archs) : 0),
          true))
    return Failed;
  if (Result.State == Status::Failed)
    return Error::success();
  findRefusals(Passes);
  if (File.Lang == Language::Cuda)
    explainLostCode(Passes, Space, Machine.Kit.archs(),
                    [&](Arch Target, PassTarget Libraries) {
                      return probe(Target, Libraries);
                    });
  if (!needsWitness())
    return Error::success();
  return coverAll(Space.mask(without(Machine.Kit.archs(), Archs)), false);
}

Error PassLoop::parseFor(PassTarget Target, PassTarget Libraries,
                         function_ref<void(Pass &, Parse &)> Inspect) {
  Result.Trace.push_back(
      "pass for " + nameOf(Target) +
      (Target == Libraries ? ""
                           : ", with the libraries of " + nameOf(Libraries)));
  ParseRequest Request{*Invocation, Machine, Space, Target,
                       Libraries,   Options, Read};
  auto InspectPass = [&](Parse &Parsed) {
    Pass P(std::move(Parsed.File), Settings);
    Inspect(P, Parsed);
  };
  // A forced include comes before anything that a plan could lift.
  if (Options.Exhaustive || File.Lang != Language::Cuda ||
      !File.Flags.ForcedIncludes.empty())
    return parse(Request, InspectPass);
  return Preambles.parse(Request, InspectPass);
}

Error PassLoop::coverAll(TargetMask Pending, bool WithChecks) {
  while (Pending && Result.State != Status::Failed) {
    ArchSet Left = Space.archs(Pending);
    PassTarget Target = Left.empty() ? PassTarget() : *Left.rbegin();
    TargetMask Own = Space.bit(Target);
    auto From = find_if(reverse(Lenders), [&](const Lender &Earlier) {
      return !(Earlier.Unlike & Own);
    });
    if (From != Lenders.rend())
      consumeError(
          parseFor(Target, From->Libraries, [&](Pass &P, Parse &Parsed) {
            if (fitsBorrowed(P, Parsed, Target, *From))
              accept(P, Parsed, Target, Pending, WithChecks);
          }));
    if (!(Pending & Own))
      continue;
    if (Error Failed = parseFor(Target, Target, [&](Pass &P, Parse &Parsed) {
          accept(P, Parsed, Target, Pending, WithChecks);
          if (!Pending || Options.Exhaustive || Passes.back().Refusal)
            return;
          Lenders.push_back({Target, differInLibraries(P, Parsed.Log),
                             Passes.back().Facts.LostLines});
        }))
      return Failed;
  }
  return Error::success();
}

bool PassLoop::fitsBorrowed(Pass &P, const Parse &Parsed, PassTarget Target,
                            const Lender &From) const {
  return !Parsed.Errors.Fatal && !Parsed.Errors.Refusal &&
         findDifferences(P, Parsed.Log, Space.bit(Target)).empty() &&
         all_of(findLostCode(P, Parsed), [&](const LostCode &Lost) {
           return From.LostLines.contains(Lost.line());
         });
}

/// Takes the targets that this pass stands for from \p Pending.
void PassLoop::accept(Pass &P, const Parse &Parsed, PassTarget Target,
                      TargetMask &Pending, bool WithChecks) {
  noteFiles(P, Parsed);
  PassRecord &Record = Passes.emplace_back(record(P, Parsed, Target));
  Record.Covered = cover(P, Parsed.Log, Target, Pending);
  // The host's pass goes on where a device pass is turned down.
  if (Record.Refusal)
    Record.Covered &= ~HostBit;
  Pending &= ~Record.Covered;
  Record.Facts.Archs = Space.archs(Record.Covered);
  Record.Facts.ForHost = Record.Covered & HostBit;
  if (!WithChecks) {
    Record.Lost.clear();
    recordKernels(P, Record.Facts);
  } else if (!Record.Refusal) {
    runChecks(P, Record);
  }
}

/// The pending targets that this pass stands for.
TargetMask PassLoop::cover(Pass &P, const ArchLog &Log, PassTarget Target,
                           TargetMask Pending) {
  TargetMask Covered = Options.Exhaustive ? Space.bit(Target) : Pending;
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

PassRecord PassLoop::record(Pass &P, const Parse &Parsed,
                            PassTarget Target) const {
  PassRecord Record{.Target = Target,
                    .Lost = findLostCode(P, Parsed),
                    .HeaderWasMissing = !Parsed.Included.Missing.empty()};
  for (const LostCode &Lost : Record.Lost)
    Record.Facts.LostLines.insert(Lost.line());
  if (!Record.Lost.empty() && File.Lang == Language::Cuda)
    Record.OtherLibraries = differInLibraries(P, Parsed.Log);
  if (const auto &Directive = Parsed.Errors.Refusal; Directive && Target)
    Record.Refusal = LostCode{Directive->What, P.draft(Directive->UserLoc),
                              "#error " + Directive->Message};
  return Record;
}

std::optional<PassRecord> PassLoop::probe(Arch Target, PassTarget Libraries) {
  std::optional<PassRecord> Record;
  consumeError(parseFor(Target, Libraries, [&](Pass &P, Parse &Parsed) {
    if (Parsed.Errors.Fatal)
      return;
    Record = record(P, Parsed, Target);
    Record->OtherLibraries = differInLibraries(P, Parsed.Log);
  }));
  return Record;
}

void PassLoop::runChecks(Pass &P, PassRecord &Record) {
  PassFacts &Facts = Record.Facts;
  bool IsCuda = File.Lang == Language::Cuda, AnyCompares = false;
  for (const Check &Entry : allChecks()) {
    if (!File.Checks.contains(std::string(Entry.Name)))
      continue;
    const auto *Run = std::get_if<void (*)(Pass &)>(&Entry.Run);
    AnyCompares |= !Run;
    bool Applies = Entry.RunsOn == Side::Host     ? Facts.ForHost
                   : Entry.RunsOn == Side::Device ? !Facts.Archs.empty()
                                                  : IsCuda;
    if (!Run || !Applies)
      continue;
    (*Run)(P);
    std::vector<Finding> Found = P.takeFindings();
    if (Entry.RunsOn == Side::Device)
      for (Finding &Fault : Found)
        Fault.Archs = Facts.Archs;
    Result.add(Entry, std::move(Found));
  }
  if (!IsCuda || !AnyCompares)
    return;
  recordKernels(P, Facts);
  if (!Facts.Archs.empty())
    recordRequirements(P, Facts);
  // One pass for all targets leaves nothing to compare.
  if (!Facts.ForHost || Facts.Archs != Archs ||
      Archs != Space.archs(~TargetMask())) {
    recordLaunches(P, Facts);
    recordLayouts(P, Facts);
  }
}

void PassLoop::noteFiles(const Pass &P, const Parse &Parsed) {
  Result.UserFiles.insert(Parsed.Included.UserFiles.begin(),
                          Parsed.Included.UserFiles.end());
  if (Parsed.Errors.Refusal && P.file().ForDevice)
    return;
  if (const auto &Fatal = Parsed.Errors.Fatal) {
    Result.addReason("the parser gave up at " +
                     describePlace(P.locate(Fatal->Loc)) + ": " +
                     Fatal->Message);
    Result.State = Status::Failed;
  }
  for (StringRef Header :
       ArrayRef(Parsed.Included.Missing).take_front(MaxReasonsOfAKind))
    Result.addReason(explainMissing(Header));
}

/// A kernel that is empty on every chosen target may do its work on another.
bool PassLoop::needsWitness() const {
  std::map<KernelId, Behaviour> Most;
  for (const PassRecord &Record : Passes)
    for (const KernelFacts &Kernel : Record.Facts.Kernels)
      if (!Record.Facts.Archs.empty())
        Most[Kernel.Id] = std::max(Most[Kernel.Id], Kernel.Does);
  return any_of(make_second_range(Most),
                [](Behaviour Does) { return Does < Behaviour::Unknown; });
}

} // namespace cudalint
