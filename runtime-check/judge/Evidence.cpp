#include "runtime-check/judge/Evidence.h"

#include "runtime-check/judge/Compare.h"
#include "support/Text.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;

std::string elementName(const Buffer &Data, int64_t Index) {
  return Data.Name + "[" + std::to_string(Index) + "]";
}

std::string describe(const Buffer &Data, const Difference &Found,
                     const std::string &Authority) {
  return (Data.Compare == Buffer::Comparison::AnyOrder ? "sorted, " : "") +
         elementName(Data, Found.Index) + " is " + formatNumber(Found.Found) +
         " where " + Authority + " has " + formatNumber(Found.Wanted) + " (" +
         counted(Found.Count, "element differs", "elements differ") + ")";
}

std::optional<std::string> findUnexpected(const Launch &Run,
                                          const Outcome &Result) {
  for (size_t I = 0; I < Run.Buffers.size(); ++I)
    if (const Buffer &Data = Run.Buffers[I]; !Data.Expected.empty())
      if (auto Found = compare(Data, Result.Buffers[I].Bytes, Data.Expected,
                               Run.Allowed))
        return describe(Data, *Found, "the spec");
  return std::nullopt;
}

bool shouldWrite(const Launch &Run) {
  return !Run.expectsValues() &&
         std::ranges::any_of(Run.Buffers, [](const Buffer &Data) {
           return !Data.ReadOnly && Data.Symbol.empty();
         });
}

/// Describes a write past the guessed count. The buffer is far larger, so guard
/// zones miss it. A whole multiple of the count, as for a matrix, is usual;
/// anything else is an overrun, or a layout that only a spec can state.
std::optional<std::string> findOverrun(const Launch &Run,
                                       const Outcome &Result) {
  size_t Count = Run.CountValue;
  for (size_t I = 0; Count && I < Run.Buffers.size(); ++I) {
    const Buffer &Data = Run.Buffers[I];
    size_t First = Result.Buffers[I].First / Data.Lanes,
           End = (Result.Buffers[I].End + Data.Lanes - 1) / Data.Lanes;
    bool FillsMultiple = First < Count && (Count - End % Count) % Count < 8;
    if (Data.Symbol.empty() && End > Count && !FillsMultiple)
      return "writes " + elementName(Data, End - 1) + " when " + Run.CountName +
             " is " + std::to_string(Count) + ", which is out of bounds if '" +
             Data.Name + "' has " + Run.CountName + " elements";
  }
  return std::nullopt;
}

/// What a difference shows, and why a correct pair of branches might leave it.
Evidence weigh(const Launch &Run, const Buffer &Data, const Difference &Found,
               const BufferOutcome &Own, const BufferOutcome &Other,
               bool IsTimed) {
  if (Other.Varies)
    return {Run.isGuess() ? Evidence::Unusable : Evidence::Doubtful,
            ", but its values vary from run to run"};
  if (Data.IsUntyped)
    return {Evidence::Doubtful, ", but these are bytes of an unknown type"};
  if (Run.isGuess() && Found.Slight)
    return {Evidence::Doubtful, ", which may be within its precision"};
  if (Run.isGuess() && IsTimed)
    return {Evidence::Doubtful, ", which may be down to the threads' timing"};
  if (Run.isGuess() && (!Own.End || !Other.End))
    return {Evidence::Doubtful, ", but it may be scratch space for one branch"};
  return {Evidence::Fails};
}

Evidence compareOutputs(const Launch &Run, const Outcome &Own,
                        const Outcome &Other, bool IsTimed,
                        const std::string &OtherName) {
  Evidence Worst;
  for (size_t I = 0; I < Run.Buffers.size(); ++I) {
    Buffer Data = Run.Buffers[I];
    const BufferOutcome &Left = Own.Buffers[I], &Right = Other.Buffers[I];
    bool LacksVariable =
        !Data.Symbol.empty() && (Left.Bytes.empty() || Right.Bytes.empty());
    if (LacksVariable || !Data.Expected.empty())
      continue;
    auto Found = compare(Data, Left.Bytes, Right.Bytes, Run.Allowed);
    if (!Found)
      continue;
    std::string Detail = describe(Data, *Found, OtherName);
    if (!Own.wroteAnything())
      return {Evidence::Fails, "writes nothing: " + Detail, Own.Log};
    // Threads that take their places from an atomic counter fill them in any
    // order.
    Data.Compare = Buffer::Comparison::AnyOrder;
    if (IsTimed && Run.isGuess() &&
        !compare(Data, Left.Bytes, Right.Bytes, Run.Allowed))
      continue;
    Evidence Weighed = weigh(Run, Data, *Found, Left, Right, IsTimed);
    if (Weighed.Shows == Evidence::Fails)
      return {Evidence::Fails, Detail, Own.Log};
    if (Worst.Shows != Evidence::Doubtful)
      Worst = {Weighed.Shows, Detail + Weighed.Detail};
  }
  return Worst;
}

} // namespace

const Outcome *Branch::firstThatEnds(Ending End) const {
  auto Found = std::ranges::find(Outcomes, End, &Outcome::End);
  return Found == Outcomes.end() ? nullptr : &*Found;
}

std::string describeFault(const Launch &Run, const Outcome &Result) {
  for (size_t I = 0; I < Result.Buffers.size(); ++I) {
    const Buffer &Data = Run.Buffers[I];
    if (std::optional<int64_t> Stray = Result.Buffers[I].Stray)
      return "writes out of bounds: " + elementName(Data, *Stray) +
             (*Stray < 0
                  ? " is before the buffer's start"
                  : " is past its " + std::to_string(Data.Count) + " elements");
  }
  return Result.Cause;
}

const Branch *chooseReference(const std::vector<Branch> &Branches,
                              const Launch &Run, size_t Index) {
  const Branch *Best = nullptr;
  for (const Branch &Candidate : Branches) {
    const Outcome &Result = Candidate.Outcomes[Index];
    if (Result.isClean() && !findUnexpected(Run, Result) &&
        (!Best || Result.wroteAnything() ||
         !Best->Outcomes[Index].wroteAnything()))
      Best = &Candidate;
  }
  return Best;
}

Evidence examine(const Launch &Run, size_t Index, const Branch &Subject,
                 const Branch *Reference, const std::string &ReferenceName) {
  const Outcome &Own = Subject.Outcomes[Index];
  bool ReferenceIsIdle = Reference && shouldWrite(Run) &&
                         !Reference->Outcomes[Index].wroteAnything();
  if (Own.End == Ending::NotTried)
    return {Evidence::Unusable, "was not run"};
  if (!Own.isClean()) {
    std::string Fault = describeFault(Run, Own);
    if (Run.isGuess() &&
        (!Reference || ReferenceIsIdle || Own.End == Ending::Rejected))
      return {Evidence::Unusable, Fault, Own.Log};
    if (Reference)
      Fault += ", unlike " + ReferenceName;
    return {Own.End == Ending::Trapped ? Evidence::Traps : Evidence::Fails,
            Fault, Own.Log};
  }
  if (std::optional<std::string> Unexpected = findUnexpected(Run, Own))
    return {Evidence::Fails, *Unexpected, Own.Log};
  if (ReferenceIsIdle)
    return {Run.isGuess() ? Evidence::Unusable : Evidence::Doubtful,
            "writes nothing"};

  if (Reference && Reference != &Subject) {
    Evidence Compared = compareOutputs(Run, Own, Reference->Outcomes[Index],
                                       Subject.Facts.DependsOnTiming ||
                                           Reference->Facts.DependsOnTiming,
                                       ReferenceName);
    if (Compared.Shows != Evidence::Agrees)
      return Compared;
  }
  if (std::optional<std::string> Overrun = findOverrun(Run, Own))
    return {Evidence::Doubtful, *Overrun};
  return {};
}

} // namespace cudalint::runtime
