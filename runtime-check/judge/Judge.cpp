#include "runtime-check/judge/Judge.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;
using Origin = Launch::Origin;

std::string nameOf(const Branch &Named) { return Named.Archs.rbegin()->name(); }

/// Whether the spec expects values, and every branch traps instead.
bool allTrapUnexpectedly(const std::vector<Launch> &Launches,
                         const std::vector<Branch> &Branches) {
  return std::ranges::any_of(Launches, &Launch::expectsValues) &&
         std::ranges::all_of(Branches, [](const Branch &Next) {
           return Next.firstThatEnds(Ending::Trapped);
         });
}

/// Whether some scalar argument has the same value in both.
bool shareAScalar(const Launch &First, const Launch &Second) {
  for (size_t I = 0; I < First.Parameters.size(); ++I)
    if (First.Parameters[I] == Second.Parameters[I] &&
        std::ranges::none_of(First.Buffers, [&](const Buffer &Data) {
          return Data.Symbol.empty() && Data.Parameter == I;
        }))
      return true;
  return false;
}

/// A verdict that holds whatever the arguments and the other branches are.
std::optional<Verdict> findCertainVerdict(const std::vector<Launch> &Launches,
                                          const Branch &Subject) {
  if (const Outcome *Found = Subject.firstThatEnds(Ending::Unavailable))
    return Verdict{Status::NotRun, Found->Cause, Found->Log};
  if (const Outcome *Found = Subject.firstThatEnds(Ending::NotLoaded))
    return Verdict{Status::Failed, Found->Cause, Found->Log};
  if (const Outcome *Found = Subject.firstThatEnds(Ending::Trapped);
      Found && Subject.Facts.AlwaysTraps)
    return Verdict{Status::Unsupported, "always traps, on purpose", Found->Log};

  if (const Outcome *Found = Subject.firstThatEnds(Ending::TimedOut)) {
    if (Subject.Facts.HasEndlessLoop)
      return Verdict{Status::Failed,
                     Found->Cause + ": it has a loop with no exit", Found->Log};
    // A value that both hangs have in common may be their cause.
    if (Launches.back().From == Origin::SmallestGuess &&
        Found != &Subject.Outcomes.back() &&
        !shareAScalar(Launches[Found - Subject.Outcomes.data()],
                      Launches.back()) &&
        !Subject.Facts.CanWait &&
        Subject.Outcomes.back().End == Ending::TimedOut &&
        !Subject.firstThatEnds(Ending::Finished))
      return Verdict{Status::Failed,
                     Found->Cause + ", even for one thread and sizes of 1",
                     Found->Log};
  }

  // No buffer is large enough for a write that lies before its start.
  for (size_t I = 0; I < Launches.size(); ++I)
    if (Launches[I].From != Origin::WideGuess &&
        std::ranges::none_of(Subject.Outcomes[I].Buffers, [](const auto &Data) {
          return Data.Stray.value_or(0) < 0;
        }))
      return std::nullopt;
  return Verdict{Status::Failed,
                 describeFault(Launches[0], Subject.Outcomes[0]),
                 Subject.Outcomes[0].Log};
}

class EvidenceTally {
public:
  void add(const Launch &Run, Evidence Found) {
    if (Run.From == Origin::SmallestGuess)
      return;
    IsGuess = Run.isGuess();
    Found.Detail =
        "with " + Run.shape() +
        (Run.From == Origin::WideGuess ? " and large integers" : "") + ", " +
        Found.Detail;
    // Large integers can raise a doubt, but settle nothing.
    if (Run.From == Origin::WideGuess) {
      if (Found.Shows == Evidence::Agrees || Found.Shows == Evidence::Unusable)
        return;
      Found.Shows = Evidence::Doubtful;
    }
    (Run.From == Origin::WideGuess ? Wide : All).push_back(std::move(Found));
  }

  /// \p MayLackFeature: a trap can mean that the architecture is too old.
  Verdict conclude(bool MayLackFeature) const {
    size_t Usable = All.size() - count(Evidence::Unusable);
    size_t Traps = count(Evidence::Traps), Fails = count(Evidence::Fails);
    if (Usable == 0)
      return about(Evidence::Unusable, Status::NeedsSpec,
                   "no guess suits it: ");
    if (IsGuess ? Fails && Fails + Traps == Usable : Fails > 0)
      return about(Evidence::Fails, Status::Failed);
    if (Traps == Usable && MayLackFeature)
      return about(Evidence::Traps, Status::Unsupported);
    if (Traps == Usable || (Traps && !IsGuess))
      return about(Evidence::Traps, Status::Failed);
    if (count(Evidence::Doubtful))
      return about(Evidence::Doubtful, Status::NeedsSpec);
    if (Fails || Traps)
      return about(Fails ? Evidence::Fails : Evidence::Traps, Status::NeedsSpec,
                   "only some guesses go wrong: ");
    if (!Wide.empty())
      return {Status::NeedsSpec, Wide[0].Detail, Wide[0].Log};
    if (!IsGuess)
      return {Status::Passed, "ran as its spec says"};
    return {Status::Passed, std::to_string(Usable) + " of " +
                                std::to_string(All.size()) +
                                " guesses suit it"};
  }

private:
  size_t count(Evidence::Kind Shows) const {
    return std::ranges::count(All, Shows, &Evidence::Shows);
  }

  Verdict about(Evidence::Kind Shows, Status Is,
                const std::string &Lead = "") const {
    const Evidence &First = *std::ranges::find(All, Shows, &Evidence::Shows);
    return {Is, Lead + First.Detail, First.Log};
  }

  std::vector<Evidence> All, Wide;
  bool IsGuess = false;
};

Verdict judgeBranch(const std::vector<Launch> &Launches,
                    const std::vector<Branch> &Branches,
                    const Branch &Subject) {
  if (std::optional<Verdict> Certain = findCertainVerdict(Launches, Subject)) {
    if (Certain->Is == Status::Unsupported &&
        allTrapUnexpectedly(Launches, Branches))
      return {Status::Failed,
              "traps on every branch that this GPU runs, where the spec "
              "expects values",
              Certain->Log};
    return *Certain;
  }
  EvidenceTally Tally;
  bool NewerOneRuns = false;
  for (size_t I = 0; I < Launches.size(); ++I) {
    const Branch *Reference = chooseReference(Branches, Launches[I], I);
    NewerOneRuns |= Reference && Reference > &Subject &&
                    Subject.Outcomes[I].End == Ending::Trapped;
    Tally.add(Launches[I], examine(Launches[I], I, Subject, Reference,
                                   Reference ? nameOf(*Reference) : ""));
  }
  Verdict Result = Tally.conclude(NewerOneRuns);
  // The launches that were not weighed can still show that it does its work.
  if (Result.Is == Status::Unsupported &&
      std::ranges::any_of(Subject.Outcomes, &Outcome::wroteAnything))
    return {Status::NeedsSpec, "only some guesses go wrong: " + Result.Detail,
            Result.Log};
  // The launches after a hang may not have been tried.
  if (const Outcome *Hang = Subject.firstThatEnds(Ending::TimedOut);
      Hang && Result.Is == Status::Passed)
    if (const Launch &Run = Launches[Hang - Subject.Outcomes.data()];
        Run.From == Origin::Guess)
      return {Status::NeedsSpec, "with " + Run.shape() + ", " + Hang->Cause};
  return Result;
}

} // namespace

std::vector<Verdict> judgeBranches(const std::vector<Launch> &Launches,
                                   const std::vector<Branch> &Branches) {
  std::vector<Verdict> Verdicts;
  Verdicts.reserve(Branches.size());
  for (const Branch &Subject : Branches)
    Verdicts.push_back(judgeBranch(Launches, Branches, Subject));

  // Where branches may disagree, the reference is no more verified than the
  // others.
  auto Open = std::ranges::find(Verdicts, Status::NeedsSpec, &Verdict::Is);
  size_t Passes = std::ranges::count(Verdicts, Status::Passed, &Verdict::Is);
  for (Verdict &Result : Verdicts) {
    if (Result.Is != Status::Passed)
      continue;
    if (Open != Verdicts.end())
      Result = {Status::NeedsSpec,
                "as " + nameOf(Branches[Open - Verdicts.begin()]) + " does"};
    else if (Passes > 1)
      Result.Detail += "; " + std::to_string(Passes) + " branches agree";
    else if (Branches.size() == 1)
      Result.Detail += "; it has one branch";
  }
  return Verdicts;
}

Verdict judgeChange(const std::vector<Launch> &Launches, const Branch &Before,
                    Status Then, const Branch &After, Verdict Now) {
  if (Then != Status::Passed || Now.Is == Status::Failed ||
      Now.Is == Status::NotRun)
    return Now;
  EvidenceTally Tally;
  for (size_t I = 0; I < Launches.size(); ++I)
    Tally.add(Launches[I],
              examine(Launches[I], I, After,
                      Before.Outcomes[I].isClean() ? &Before : nullptr,
                      "the earlier version"));
  if (Verdict Change = Tally.conclude(/*MayLackFeature=*/false);
      Change.Is != Status::Passed)
    return Change;
  if (Now.Is == Status::Passed)
    Now.Detail += "; same output as before";
  return Now;
}

ProgramRun judgeProgram(const ProcessResult &Ran, const ProgramCheck &Check) {
  Verdict Result{Status::Passed, Ran.describeEnd(), Ran.Output + Ran.Errors};
  // Both exec and the dynamic loader report a failure to start in this way.
  if (Ran.ExitCode == 127 && Check.ExitStatus != 127)
    return {{Status::NotRun, "cannot start on this machine", Result.Log}};
  if (Ran.ExitCode != Check.ExitStatus) {
    Result.Is = Status::Failed;
    Result.Detail += "; expected status " + std::to_string(Check.ExitStatus);
  }
  for (const std::string &Wanted : Check.Outputs)
    if (Result.Log.find(Wanted) == std::string::npos) {
      Result.Is = Status::Failed;
      Result.Detail += "; did not print '" + Wanted + "'";
    }
  return {Result, Ran.Output};
}

Verdict judgeProgramChange(const ProgramRun &Before, const ProgramRun &After) {
  if (Before.Result.Is == Status::Passed && After.Result.Is == Status::Passed &&
      Before.Output != After.Output)
    return {Status::Failed, "its stdout differs from the earlier version's",
            After.Result.Log};
  return After.Result;
}

} // namespace cudalint::runtime
