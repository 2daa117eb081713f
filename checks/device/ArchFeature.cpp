#include "analysis/Comparison.h"
#include "analysis/Pass.h"
#include "analysis/device/Definitions.h"
#include "analysis/device/Requirements.h"
#include "checks/Check.h"
#include "toolkit/Guards.h"

namespace cudalint {
namespace {

struct Checker {
  const Comparison &File;
  Reporter &Out;
  std::map<PtxProbe, PtxVerdict> Verdicts;
  /// What each place needs in the last pass that does not withdraw it.
  std::map<Location, const Requirement *> Offered;

  void run() {
    askPtxas();
    for (const PassSummary &Summary : File.Passes)
      noteOffered(Summary.facts<Requirements>());
    // Code may turn down a target, unless the project names that target.
    for (const PassSummary &Summary : File.Refused)
      if (ArchSet Stated = common(Summary.Archs, File.StatedArchs);
          !Stated.empty())
        Out.report(Summary.RefusedBy->At, "",
                   "the code refuses a target that the project names: " +
                       Summary.RefusedBy->Message)
            .on(Stated, BreaksBuild);
    for (const PassSummary &Summary : File.Passes) {
      for (const Absence &Absent : Summary.Absences)
        report(Absent, Summary.Archs);
      for (const BuildError &Broken : Summary.BuildErrors)
        if (Broken.Switches.empty())
          report(Broken.Error, Summary);
      reportUndefined(Summary);
      for (const Requirement &Needed : Summary.facts<Requirements>())
        if (Needed.What == Requirement::Withdrawn)
          reportWithdrawn(Needed, Summary.Archs);
        else
          report(Needed, Summary.Archs);
    }
  }

  void askPtxas() {
    for (const PassSummary &Summary : File.Passes)
      for (const Requirement &Needed : Summary.facts<Requirements>())
        if (Needed.What != Requirement::Withdrawn)
          Verdicts.try_emplace(Needed.Probe);
    if (Verdicts.empty())
      return;
    auto Probes = llvm::make_first_range(Verdicts);
    auto Answers = File.AskPtxas({Probes.begin(), Probes.end()});
    if (!Answers) {
      File.GiveUp(
          {"its PTX was not checked, as the toolkit has no working ptxas; "
           "install cudalint[cuda], or choose a toolkit with --cuda-path",
           ReasonKind::MissingTool});
      return;
    }
    for (auto [Entry, Answer] : llvm::zip(Verdicts, *Answers))
      Entry.second = std::move(Answer);
  }

  /// "needs sm_80 or newer (#if __CUDA_ARCH__ >= 800)".
  std::string needs(const ArchSet &Fine) const {
    if (Fine.empty())
      return "exists on no target of this toolkit";
    return "needs " + describeTargets(Fine, File.AllArchs) + " (#if " +
           guardFor(Fine, File.AllArchs) + ")";
  }

  void report(const Absence &Absent, const ArchSet &Archs) {
    const LostCode &Error = Absent.Error;
    std::string What = Error.Name.empty() ? "this code"
                       : Error.What == ErrorKind::NoOverload
                           ? "this overload of '" + Error.Name + "'"
                           : "'" + Error.Name + "'";
    if (Absent.Collides)
      What += " collides with the toolkit's own definition,";
    std::string Why =
        !Absent.Collides ? needs(Absent.Fine)
        : Absent.Fine.empty()
            ? "which every target has (test CUDART_VERSION instead)"
            : "and " + needs(Absent.Fine);
    Out.report(Error.At, Error.Name, What + " " + Why).on(Archs, BreaksBuild);
  }

  void report(const LostCode &Error, const PassSummary &In) {
    if (!In.Archs.empty()) {
      Out.report(Error.At, Error.Name,
                 "this does not compile in every pass: " + Error.Message)
          .on(In.Archs, BreaksBuild);
      return;
    }
    ArchSet All;
    for (const PassSummary &Summary : File.Passes)
      All = unite(All, Summary.Archs);
    Out.report(Error.At, Error.Name,
               "this does not compile in the host's pass, where __CUDA_ARCH__ "
               "is not defined: " +
                   Error.Message)
        .on(All, BreaksBuild)
        .advise("a guard for old GPUs needs 'defined(__CUDA_ARCH__) &&', and "
                "one for new GPUs '!defined(__CUDA_ARCH__) ||'");
  }

  /// With -rdc, another file may have the definition for these targets.
  void reportUndefined(const PassSummary &In) {
    const auto &Own = In.facts<Definitions>();
    for (const UndefinedCall &Call : Own.Undefined)
      if (Own.IsWholeProgram != false)
        if (ArchSet Fine = targetsDefining(Call, In, File); !Fine.empty())
          Out.report(Call.At, Call.Name,
                     "the definition of " + Call.Name + " " + needs(Fine))
              .on(In.Archs, BreaksBuild);
  }

  void noteOffered(const Requirements &InPass) {
    std::set<Location> Withdrawn;
    for (const Requirement &Needed : InPass)
      if (Needed.What == Requirement::Withdrawn)
        Withdrawn.insert(Needed.At.Where);
    for (const Requirement &Needed : InPass)
      if (!Withdrawn.contains(Needed.At.Where))
        Offered[Needed.At.Where] = &Needed;
  }

  /// Where the header lets it through, it holds PTX that ptxas can place.
  void reportWithdrawn(const Requirement &Needed, const ArchSet &Archs) {
    auto Other = Offered.find(Needed.At.Where);
    ArchSet Fine = Other == Offered.end() ? ArchSet() : fineFor(*Other->second);
    Out.report(Needed.At, Needed.Name,
               Needed.Description + " " +
                   (Fine.empty() || Fine == File.AllArchs
                        ? "is not available on every target"
                        : needs(Fine)))
        .on(Archs, BreaksBuild);
  }

  ArchSet fineFor(const Requirement &Needed) const {
    auto Lacking = llvm::make_first_range(Verdicts.at(Needed.Probe));
    return without(File.AllArchs, {Lacking.begin(), Lacking.end()});
  }

  void report(const Requirement &Needed, const ArchSet &Archs) {
    ArchSet Fine = fineFor(Needed);
    ArchSet Lacking = common(without(Archs, Fine), File.AllArchs);
    if (Lacking.empty())
      return;
    const std::string &Complaint = Verdicts.at(Needed.Probe).begin()->second;
    llvm::StringRef Feature =
        llvm::StringRef(Complaint).split('\'').second.split('\'').first;
    if (Feature.starts_with("sm_"))
      Feature = "";
    Finding &Fault =
        Out.report(Needed.At, Needed.Name, describe(Needed, Fine, Feature))
            .on(Lacking, BreaksBuild);
    if (Needed.What == Requirement::LaunchBounds) {
      Fault.Level = Severity::Warning;
      Fault.Does = {"ptxas warns, and ignores the bounds, for"};
    }
    if (Needed.What == Requirement::Instruction)
      Fault.Notes.push_back({Fault.Where, "ptxas says: " + Complaint});
  }

  std::string describe(const Requirement &Needed, const ArchSet &Fine,
                       llvm::StringRef Feature) const {
    if (Needed.What == Requirement::LaunchBounds)
      return "'__launch_bounds__' asks for " + Needed.Description +
             " on a multiprocessor, which " +
             (Fine.empty() ? "no target can hold" : needs(Fine));
    if (Needed.What == Requirement::SharedMemory)
      return Needed.Description + ", which " +
             (Fine.empty() ? "no target allows; allocate it at the launch"
                           : needs(Fine));
    if (!Needed.Description.empty())
      return Needed.Description + " " + needs(Fine);
    return (Feature.empty() ? "this PTX "
                            : "the PTX feature '" + Feature.str() + "' ") +
           needs(Fine);
  }
};

} // namespace

extern const Check ArchFeatureCheck{
    .Name = "cuda-device-arch-feature",
    .NarrowsToStated = true,
    .KeepFacts = keepFacts<Requirements, Definitions>,
    .Compare = [](const Comparison &File, Reporter &Out) {
      Checker{File, Out}.run();
    }};

} // namespace cudalint
