#include "checks/Comparison.h"
#include "checks/device/DeviceChecks.h"
#include "toolkit/Guards.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {
namespace {

class ArchFeatureCheck {
public:
  explicit ArchFeatureCheck(Comparison &File) : File(File) {}

  void run() {
    askPtxas();
    for (const PassFacts &Facts : File.Passes) {
      for (const Absence &Absent : Facts.Absences)
        report(Absent, Facts.Archs);
      for (const Requirement &Needed : Facts.Requirements)
        if (Needed.What == Requirement::Withdrawn)
          reportWithdrawn(Needed, Facts.Archs);
        else
          report(Needed, Facts.Archs);
    }
  }

private:
  void askPtxas() {
    for (const PassFacts &Facts : File.Passes)
      for (const Requirement &Needed : Facts.Requirements)
        if (Needed.What != Requirement::Withdrawn)
          Verdicts.try_emplace(Needed.Probe);
    if (Verdicts.empty())
      return;
    auto Probes = llvm::make_first_range(Verdicts);
    auto Answers = File.Ptxas({Probes.begin(), Probes.end()});
    if (!Answers) {
      File.Gaps.emplace_back(
          "its PTX was not checked, as the toolkit has no working ptxas; "
          "install cudalint[cuda], or choose a toolkit with --cuda-path");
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
    std::string Message = Absent.Subject + " " + needs(Absent.Fine);
    if (Absent.What == Absence::Collides)
      Message = Absent.Subject + " collides with the toolkit's own definition" +
                (Absent.Fine.empty()
                     ? ", which every target has (test CUDART_VERSION instead)"
                     : ", and " + needs(Absent.Fine));
    if (Absent.What == Absence::Refused)
      Message =
          "the code refuses a target that the project names: " + Absent.Subject;
    File.report(Absent.Draft, Message, BreaksBuild, Archs);
  }

  /// Where the header lets it through, it holds PTX that ptxas can place.
  void reportWithdrawn(const Requirement &Needed, const ArchSet &Archs) {
    ArchSet Fine;
    for (const PassFacts &Facts : File.Passes)
      if (llvm::none_of(Facts.Requirements, [&](const Requirement &Other) {
            return Other.What == Requirement::Withdrawn &&
                   Other.Draft.Where == Needed.Draft.Where;
          }))
        for (const Requirement &Other : Facts.Requirements)
          if (Other.Draft.Where == Needed.Draft.Where)
            Fine = fineFor(Other);
    File.report(Needed.Draft,
                Needed.Subject + " " +
                    (Fine.empty() || Fine == File.AllArchs
                         ? "is not available on every target"
                         : needs(Fine)),
                BreaksBuild, Archs);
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
    bool Ignored = Needed.What == Requirement::LaunchBounds;
    Finding &Fault = File.report(
        Needed.Draft, describe(Needed, Fine, Complaint),
        Ignored ? "ptxas warns, and ignores the bounds, for" : BreaksBuild,
        Lacking);
    if (Ignored)
      Fault.Level = Severity::Warning;
    if (Needed.What == Requirement::Instruction)
      Fault.Notes.push_back({Fault.Where, "ptxas says: " + Complaint});
  }

  std::string describe(const Requirement &Needed, const ArchSet &Fine,
                       llvm::StringRef Complaint) const {
    switch (Needed.What) {
    case Requirement::LaunchBounds:
      return "'__launch_bounds__' asks for " + Needed.Subject +
             " on a multiprocessor, which " +
             (Fine.empty() ? "no target can hold" : needs(Fine));
    case Requirement::SharedMemory:
      return Needed.Subject + ", which " +
             (Fine.empty() ? "no target allows; allocate it at the launch"
                           : needs(Fine));
    default:
      break;
    }
    llvm::StringRef Feature = Complaint.split('\'').second.split('\'').first;
    if (!Needed.Subject.empty())
      return Needed.Subject + " " + needs(Fine);
    return (Feature.empty() || Feature.starts_with("sm_")
                ? "this PTX "
                : "the PTX feature '" + Feature.str() + "' ") +
           needs(Fine);
  }

  Comparison &File;
  std::map<PtxProbe, PtxVerdict> Verdicts;
};

} // namespace

void checkArchFeature(Comparison &File) { ArchFeatureCheck(File).run(); }

} // namespace cudalint
