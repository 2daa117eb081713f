#include "runtime-check/judge/JudgeFinding.h"

#include "runtime-check/judge/Compare.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;

/// Whether a larger buffer, where the witness leaves the size open, might have
/// held the access. Far from all buffers, the nearest says nothing of which was
/// meant.
bool mayBeDownToAGuess(const Hazard &Seen, const Witness &Given,
                       const Launch &Run) {
  return Seen.Nearest &&
         std::ranges::any_of(Run.Buffers, [&](const Buffer &Data) {
           return Data.Symbol.empty() &&
                  !Given.Arguments[Data.Parameter].Elements &&
                  (Seen.Nearest->Distance > SanitizerPadding / 2 ||
                   (!Seen.Nearest->StartsAfterAccess &&
                    Seen.Nearest->Bytes == Data.bytes()));
         });
}

/// The hazards that the witness, and no guess, brings about.
std::vector<Hazard> hazardsOf(const Witness &Given, const Launch &Run,
                              const Sanitized &Seen) {
  std::vector<Hazard> Found = readHazards(Seen.Log);
  std::erase_if(Found, [&](const Hazard &Next) {
    return mayBeDownToAGuess(Next, Given, Run);
  });
  return Found;
}

/// The verdict on a run of which hazardsOf has nothing.
Verdict judgeSilence(const Witness &Given, const Launch &Run,
                     const Sanitized &Seen) {
  const Outcome &Result = Seen.Result;
  std::string With = "with " + Run.shape() + ", ";
  if (std::vector<Hazard> Doubtful = readHazards(Seen.Log); !Doubtful.empty())
    return {Status::NotRunnable,
            With + Given.tool() + " reports " + Doubtful[0].Summary +
                ", but a buffer whose size the witness leaves open may be too "
                "small",
            Doubtful[0].Log};
  if (Result.End != Ending::Finished)
    return {Status::NotRunnable, With + Result.Cause, Result.Log + Seen.Log};
  if (!isAllClear(Seen.Log))
    return {Status::NotRunnable, "compute-sanitizer could not check it",
            Seen.Log};
  return {Status::NotReproduced, With + Given.tool() + " reports nothing"};
}

Verdict sighting(Status Is, const Witness &Given, const Launch &Run,
                 const Hazard &Seen, const std::string &Reports) {
  return {Is,
          "with " + Run.shape() + ", " + Given.tool() + Reports + Seen.Summary,
          Seen.Log};
}

/// The sanitizer changes the schedule, so its run counts too.
bool varies(const Launch &Run, const WitnessRuns &Version) {
  const auto &Plain = Version.Plain.Outcomes[0].Buffers,
             &Checked = Version.Checked.Result.Buffers;
  for (size_t I = 0; I < Plain.size(); ++I)
    if (Plain[I].Varies ||
        (I < Checked.size() && compare(Run.Buffers[I], Plain[I].Bytes,
                                       Checked[I].Bytes, Run.Allowed)))
      return true;
  return false;
}

/// Adds what the plain runs show to \p Fix, which has no hazard.
void compareOutputs(const Launch &Run, const WitnessRuns &Before,
                    const WitnessRuns &After, FixVerdict &Fix) {
  const Outcome &Old = Before.Plain.Outcomes[0], &New = After.Plain.Outcomes[0];
  std::string &Detail = Fix.Result.Detail;
  if (!New.isClean()) {
    Fix.Result = {
        Old.isClean() && New.End != Ending::Unavailable ? Status::Failed
                                                        : Status::NotRunnable,
        Detail + ", but alone it " + describeFault(Run, New), New.Log};
  } else if (Old.End != Ending::Finished) {
    Detail += "; no output to compare: the earlier version " + Old.Cause;
  } else if (!Old.wroteAnything()) {
    Detail += "; no output to compare: the earlier version writes nothing";
  } else if (!New.wroteAnything()) {
    Fix = {{Status::Failed, Detail + ", but it writes nothing now"},
           OutputChange::Differs};
  } else if (Evidence Change = examine(Run, 0, After.Plain, &Before.Plain,
                                       "the earlier version");
             Change.Shows == Evidence::Agrees) {
    Fix.Output = OutputChange::Same;
    Detail += "; same output as before";
  } else if (varies(Run, Before)) {
    Fix.Output = OutputChange::Varies;
    Detail += "; the earlier version's output varies from run to run, and " +
              std::string(varies(Run, After) ? "so does this one's"
                                             : "this one's does not");
  } else {
    Fix.Output = OutputChange::Differs;
    Detail += "; the output differs, through the hazard or through the fix: " +
              Change.Detail;
  }
}

} // namespace

Verdict judgeFinding(const Finding &Claim, const Launch &Run,
                     const Sanitized &Seen, std::string_view Ptx) {
  const Witness &Given = *Claim.Run;
  std::vector<Hazard> Found = hazardsOf(Given, Run, Seen);
  if (Found.empty())
    return judgeSilence(Given, Run, Seen);
  // One line of a note will not do for a race: the write that it names may race
  // with some other read.
  std::set<SourceLine> Own = withInlined(Ptx, {Claim.Where}),
                       Noted = withInlined(Ptx, Claim.Notes);
  for (const Hazard &Next : Found)
    if (std::ranges::any_of(Next.Lines,
                            [&](auto &Line) { return Own.contains(Line); }) ||
        std::ranges::all_of(Next.Lines,
                            [&](auto &Line) { return Noted.contains(Line); }))
      return sighting(Status::Confirmed, Given, Run, Next, " reports ");
  return sighting(Status::NotReproduced, Given, Run, Found[0],
                  " reports only other lines: ");
}

FixVerdict judgeFix(const Finding &Claim, const Launch &Run,
                    const WitnessRuns &Before, Status Then,
                    const WitnessRuns &After) {
  const Witness &Given = *Claim.Run;
  if (std::vector<Hazard> Left = hazardsOf(Given, Run, After.Checked);
      !Left.empty())
    return {sighting(Status::Failed, Given, Run, Left[0], " reports ")};
  FixVerdict Fix{judgeSilence(Given, Run, After.Checked)};
  if (Fix.Result.Is == Status::NotRunnable) {
    // Such as a hang at a new barrier, which not all threads reach.
    if (Ending End = After.Checked.Result.End;
        End != Ending::Finished && End != Ending::Unavailable &&
        Before.Checked.Result.End == Ending::Finished)
      Fix.Result.Is = Status::Failed;
    return Fix;
  }
  if (Then == Status::Confirmed)
    Fix.Result.Is = Status::Passed;
  compareOutputs(Run, Before, After, Fix);
  return Fix;
}

} // namespace cudalint::runtime
