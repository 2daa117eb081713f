#include "runtime-check/findings/WitnessLaunch.h"
#include "runtime-check/run/Execute.h"
#include "support/Progress.h"
#include "support/Refusal.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

/// One version of the source, with the launches that were run on it.
class SourceVersion {
public:
  SourceVersion(const Compiled &Side, const RunSettings &Settings)
      : Side(Side), Settings(Settings), Kernels(Side.kernels()) {}

  /// The newest of the finding's architectures that this GPU runs, if possible
  /// one whose build has the kernel.
  Arch chooseTarget(const Finding &Claim) const {
    const Kernel *Subject = Claim.Run->Subject.findIn(Kernels);
    std::set<std::pair<bool, Arch>> Usable;
    ArchSet Known;
    for (const auto &[Target, Made] : Side.Builds) {
      Known.insert(Target);
      if (Settings.Device.canRun(Target) &&
          (Claim.Archs.empty() || Claim.Archs.contains(Target)))
        Usable.emplace(Subject ? Subject->Entries.contains(Target)
                               : Made.succeeded(),
                       Target);
    }
    if (!Usable.empty())
      return Usable.rbegin()->second;
    if (!Claim.Archs.empty() && common(Known, Claim.Archs).empty())
      throw Refusal("it needs a build for " + describeArchs(Claim.Archs));
    throw Refusal("this GPU cannot run the code for " +
                  describeArchs(Claim.Archs.empty()
                                    ? Known
                                    : common(Known, Claim.Archs)));
  }

  /// The witness's kernel, with its branch for \p Target alone.
  Kernel kernelOf(const Witness &Given, Arch Target) const {
    const Kernel *Found = Given.Subject.findIn(Kernels);
    if (!Found || !Found->Entries.contains(Target))
      throw Refusal("the build has no one kernel '" + Given.Subject.Name +
                    "'; if it is a template, name an instance with "
                    "--instantiate");
    Kernel Subject = *Found;
    Subject.Entries = {{Target, Found->Entries.at(Target)}};
    return Subject;
  }

  /// Findings in one kernel often share a launch, which is then run once.
  WitnessRuns &run(const Witness &Given, const Kernel &Subject,
                   const Launch &Run, bool AlsoPlain) {
    Arch Target = Subject.Entries.begin()->first;
    auto [Known, IsNew] =
        Done.try_emplace(encode(Given.tool(), Subject.Key, Target, Run));
    if (!IsNew)
      return Known->second;
    Known->second.Checked = runSanitized(
        Given.tool(), {{Target}, Subject.newest()}, Side, Run, Settings);
    if (AlsoPlain)
      Known->second.Plain = runBranches(
          Subject, Side, {Run}, {Settings.Device, Settings.TimeLimit})[0];
    return Known->second;
  }

  const Compiled &Side;

private:
  const RunSettings &Settings;
  std::vector<Kernel> Kernels;
  std::map<std::string, WitnessRuns> Done;
};

/// The failure, if a fix broke the build on any target, even one that is not
/// run.
std::optional<Verdict> findBrokenBuild(const Plan &Work) {
  for (const auto &[Target, Made] : Work.Current.Builds)
    if (auto Old = Work.Before->Builds.find(Target);
        !Made.succeeded() && Old != Work.Before->Builds.end() &&
        Old->second.succeeded())
      return Verdict{Status::Failed, "does not build for " + Target.name(),
                     Made.Log};
  return std::nullopt;
}

FixVerdict tryFix(const Trial &Earlier, const Kernel &Old, const Launch &Run,
                  const WitnessRuns &Before, SourceVersion &Now) try {
  const Witness &Given = *Earlier.Claim.Run;
  Kernel New = Now.kernelOf(Given, *Earlier.Target);
  if (!std::ranges::equal(Old.Parameters, New.Parameters, {}, &Parameter::Bytes,
                          &Parameter::Bytes))
    throw Refusal("its parameters' sizes differ between the versions");
  return judgeFix(Earlier.Claim, Run, Before, Earlier.Result.Is,
                  Now.run(Given, New, Run, true));
} catch (const Refusal &Cause) {
  return {{Status::NotRunnable, Cause.what()}};
}

/// \p Fixed is null without --against.
void tryFinding(Trial &Next, SourceVersion &Reported, SourceVersion *Fixed,
                const std::string &CompiledAs) try {
  if (!Next.Claim.Run)
    throw Refusal("it has no witness");
  const Witness &Given = *Next.Claim.Run;
  Next.Target = Reported.chooseTarget(Next.Claim);
  const Build &Made = Reported.Side.Builds.at(*Next.Target);
  if (!Made.succeeded()) {
    Next.Result = {Status::NotRunnable, "does not build", Made.Log};
    return;
  }
  Kernel Subject = Reported.kernelOf(Given, *Next.Target);
  Launch Run = launchOf(Given, Subject);
  const WitnessRuns &Seen = Reported.run(Given, Subject, Run, Fixed);

  // A source from a string has `#line` marks, and so keeps its name.
  std::string File = std::filesystem::path(Given.Source).filename();
  bool IsRenamed = !CompiledAs.empty() &&
                   Made.Image.find('/' + File + '"') == std::string::npos;
  Finding Renamed = Next.Claim;
  auto Rename = [&](SourceLine &Place) {
    if (IsRenamed && Place.Path == Given.Source)
      Place.Path = CompiledAs;
  };
  Rename(Renamed.Where);
  std::ranges::for_each(Renamed.Notes, Rename);
  Next.Result = judgeFinding(Renamed, Run, Seen.Checked, Made.Image);
  if (Fixed)
    Next.Fix = tryFix(Next, Subject, Run, Seen, *Fixed);
} catch (const Refusal &Cause) {
  Next.Result = {Status::NotRunnable, Cause.what()};
}

} // namespace

std::vector<Trial> executeFindings(const Plan &Work,
                                   const std::vector<Finding> &Findings,
                                   const RunSettings &Settings) {
  SourceVersion Now(Work.Current, Settings);
  std::optional<SourceVersion> Then;
  std::optional<Verdict> Broken;
  if (Work.Before) {
    Then.emplace(*Work.Before, Settings);
    Broken = findBrokenBuild(Work);
  }
  std::vector<Trial> Trials;
  StatusLine Status(true);
  for (const Finding &Claim : Findings) {
    Trial &Next = Trials.emplace_back(Trial{Claim});
    Status.show("running finding " + std::to_string(Trials.size()) + " of " +
                std::to_string(Findings.size()));
    tryFinding(Next, Then ? *Then : Now, Then && !Broken ? &Now : nullptr,
               Work.Findings.CompiledAs);
    if (Broken)
      Next.Fix = {*Broken};
  }
  return Trials;
}

} // namespace cudalint::runtime
