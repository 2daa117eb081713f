#include "checks/CheckSet.h"

#include "checks/Matchers.h"

namespace cudalint {

static bool runsOn(Side Wanted, const Pass &P) {
  return Wanted == Side::Host     ? P.Summary.ForHost
         : Wanted == Side::Device ? !P.Summary.Archs.empty()
                                  : Wanted == Side::All || P.isCuda();
}

void CheckSet::run(Pass &P, bool IsOnlyPass) {
  std::list<std::pair<const Check *, Reporter>> Active;
  Matchers Patterns;
  for (const Check *Entry : Chosen) {
    if (!runsOn(Entry->RunsOn, P))
      continue;
    ArchSet Archs = Entry->RunsOn == Side::Device ? P.Summary.Archs : ArchSet();
    Active.emplace_back(Entry, Reporter(*Entry, Findings, Archs));
    if (Entry->Match)
      Entry->Match(P, Patterns, Active.back().second);
  }
  Patterns.runOn(P);
  for (auto &[Entry, Out] : Active)
    if (Entry->Run)
      Entry->Run(P, Out);

  HasOnePass = IsOnlyPass;
  for (const Check *Entry : Chosen)
    if (Entry->KeepFacts && P.isCuda() && compares(*Entry))
      Entry->KeepFacts(P);
}

void CheckSet::runPosing(Pass &P) {
  std::vector<Finding> Further;
  for (const Check *Entry : Chosen)
    if (Reporter Out(*Entry, Further); Entry->FollowsReleases)
      Entry->Run(P, Out);
  for (Finding &Fault : Further)
    if (!std::ranges::count(Findings, Fault.identity(), &Finding::identity))
      Findings.push_back(std::move(Fault));
}

void CheckSet::compare(const Comparison &File) {
  for (const Check *Entry : Chosen)
    if (Reporter Out(*Entry, Findings); compares(*Entry))
      Entry->Compare(File, Out);
}

void CheckSet::run(const PtxText &Module) {
  for (const Check *Entry : Chosen)
    if (Reporter Out(*Entry, Findings); Entry->RunOnPtx)
      Entry->RunOnPtx(Module, Out);
}

} // namespace cudalint
