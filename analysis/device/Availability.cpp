#include "analysis/device/Availability.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint {

static bool isSame(const LostCode &A, const LostCode &B) {
  return A.At.Where == B.At.Where && A.Name == B.Name;
}

/// Whether \p Other has an error of \p Own's too, or one that may hide it.
static bool repeats(const PassSummary &Other, const LostCode &Error,
                    const PassSummary &Own) {
  return Other.losesLine(Error) &&
         any_of(Other.Lost, [&](const LostCode &Theirs) {
           return Theirs.At.Where.Line == Error.At.Where.Line &&
                  Theirs.line() == Error.line() &&
                  (isSame(Theirs, Error) ||
                   none_of(Own.Lost,
                           std::bind_front(isSame, std::cref(Theirs))));
         });
}

static void findRefusals(std::vector<PassSummary> &Passes) {
  for (PassSummary &Summary : Passes)
    for (const LostCode &Error : Summary.Lost)
      if (Summary.Target && !Summary.RefusedBy && !Summary.ForHost &&
          Error.What == ErrorKind::Assertion && !Error.InLibrary &&
          !all_of(Passes, [&](auto &Other) { return Other.losesLine(Error); }))
        Summary.RefusedBy = Error;
}

/// Other errors in a library's template may be Clang's own.
static bool isWorthProbing(const LostCode &Error, const PassSummary &Summary) {
  if (Error.What == ErrorKind::Collision)
    return true;
  if (Error.InLibrary && Error.What != ErrorKind::Assertion &&
      Error.What != ErrorKind::Incomplete)
    return false;
  return !Summary.HeaderWasMissing || Error.NamesLibraryGuard;
}

/// For each error, the targets whose libraries take it away.
static std::vector<TargetMask> probeLibraries(const PassSummary &Summary,
                                              const TargetSpace &Space,
                                              TargetMask All,
                                              Reparser Reparse) {
  std::vector<TargetMask> Cures(Summary.Lost.size());
  auto Try = [&](PassTarget Libraries, TargetMask Pending) {
    std::optional<PassSummary> Other = Reparse(Summary.Target, Libraries);
    if (!Other)
      return Pending;
    TargetMask Alike =
        Space.bit(Libraries) | (Pending & ~Other->OtherLibraries);
    for (auto [Error, Cure] : zip(Summary.Lost, Cures))
      if (isWorthProbing(Error, Summary) && !repeats(*Other, Error, Summary))
        Cure |= Alike;
    return Alike;
  };
  if (any_of(Summary.Lost,
             [&](auto &Error) { return isWorthProbing(Error, Summary); }))
    for (TargetMask Pending = Summary.OtherLibraries & All; Pending;)
      Pending &= ~Try(*Space.archs(Pending).rbegin(), Pending);
  // What the toolkit has removed from all of its targets, it still shows the
  // host.
  if (any_of(zip(Summary.Lost, Cures), [&](auto Entry) {
        const auto &[Error, Cure] = Entry;
        return !Cure && Error.What == ErrorKind::Undeclared &&
               Error.Name.starts_with("__") && isWorthProbing(Error, Summary);
      }))
    Try(std::nullopt, HostBit);
  return Cures;
}

/// The targets for which the user declares what \p Error misses.
static TargetMask curesInUserCode(const LostCode &Error,
                                  const PassSummary &Summary,
                                  const std::vector<PassSummary> &Passes) {
  // The missing header may have declared it.
  if (Summary.HeaderWasMissing)
    return 0;
  TargetMask Cures = Error.DeclaredFor, Parsed = 0;
  for (const PassSummary &Other : Passes) {
    Parsed |= Other.Covered;
    if (repeats(Other, Error, Summary))
      Cures &= ~Other.Covered;
  }
  // Another branch's overload need not be the one that is wanted.
  return Error.What == ErrorKind::Undeclared || (Cures & Parsed) ? Cures : 0;
}

/// Whether \p Later is a fault of its own beside \p Earlier. Most further
/// errors on a line follow from its first.
static bool isApart(const Absence &Later, const Absence &Earlier) {
  const LostCode &A = Later.Error, &B = Earlier.Error;
  return A.At.Where.Line != B.At.Where.Line || A.line() != B.line() ||
         (!isSame(A, B) &&
          ((A.IsCall && B.IsCall) || Later.Fine != Earlier.Fine));
}

void explainLostCode(std::vector<PassSummary> &Passes, const TargetSpace &Space,
                     const ArchSet &AllArchs, Reparser Reparse) {
  findRefusals(Passes);
  std::vector<std::set<LineId>> Explained(Passes.size());
  for (auto [Summary, Lines] : zip(Passes, Explained)) {
    if (Summary.Archs.empty() || Summary.RefusedBy || Summary.Lost.empty())
      continue;
    std::vector<TargetMask> Cures =
        probeLibraries(Summary, Space, Space.mask(AllArchs), Reparse);
    for (auto [Error, Cure] : zip(Summary.Lost, Cures)) {
      bool Collides = Error.What == ErrorKind::Collision ||
                      (Cure && Error.What == ErrorKind::Ambiguous);
      if (!Cure)
        Cure = curesInUserCode(Error, Summary, Passes);
      if (!Cure && !Collides)
        continue;
      Lines.insert(Error.line());
      Absence Absent{Error, Collides, common(Space.archs(Cure), AllArchs)};
      if (!Error.InUnusedTemplate &&
          all_of(Summary.Absences, std::bind_front(isApart, std::cref(Absent))))
        Summary.Absences.push_back(std::move(Absent));
    }
  }
  for (auto [Summary, Lines] : zip(Passes, Explained))
    std::erase_if(Summary.Lost, [&](const LostCode &Error) {
      return Lines.contains(Error.line());
    });
}

} // namespace cudalint
