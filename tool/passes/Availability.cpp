#include "tool/passes/Availability.h"

using namespace llvm;

namespace cudalint {

static bool losesLine(const PassRecord &Record, const LostCode &Error) {
  return any_of(Record.Lost, [&](const LostCode &Own) {
    return Own.line() == Error.line();
  });
}

void findRefusals(std::vector<PassRecord> &Passes) {
  for (PassRecord &Record : Passes)
    for (const LostCode &Error : Record.Lost)
      if (Record.Target && !Record.Refusal && !(Record.Covered & HostBit) &&
          Error.What == ErrorKind::Assertion && !Error.InLibrary &&
          !all_of(Passes, [&](auto &Other) { return losesLine(Other, Error); }))
        Record.Refusal = Error;
}

/// Other errors in a library's template may be Clang's own.
static bool isWorthProbing(const LostCode &Error, const PassRecord &Record) {
  if (Error.What == ErrorKind::Collision)
    return true;
  if (Error.InLibrary && Error.What != ErrorKind::Assertion &&
      Error.What != ErrorKind::Incomplete)
    return false;
  return !Record.HeaderWasMissing || Error.NamesLibraryGuard;
}

/// For each error, the targets whose libraries take it away.
static std::vector<TargetMask> probeLibraries(const PassRecord &Record,
                                              const TargetSpace &Space,
                                              TargetMask All, Probe Reparse) {
  std::vector<TargetMask> Cures(Record.Lost.size());
  auto Try = [&](PassTarget Libraries, TargetMask Pending) {
    std::optional<PassRecord> Other = Reparse(*Record.Target, Libraries);
    if (!Other)
      return Pending;
    TargetMask Alike =
        Space.bit(Libraries) | (Pending & ~Other->OtherLibraries);
    for (auto [Error, Cure] : zip(Record.Lost, Cures))
      if (isWorthProbing(Error, Record) && !losesLine(*Other, Error))
        Cure |= Alike;
    return Alike;
  };
  if (any_of(Record.Lost,
             [&](auto &Error) { return isWorthProbing(Error, Record); }))
    for (TargetMask Pending = Record.OtherLibraries & All; Pending;)
      Pending &= ~Try(*Space.archs(Pending).rbegin(), Pending);
  // What the toolkit has removed from all of its targets, it still shows the
  // host.
  if (any_of(zip(Record.Lost, Cures), [&](auto Entry) {
        const auto &[Error, Cure] = Entry;
        return !Cure && Error.What == ErrorKind::Undeclared &&
               Error.subject().starts_with("'__") &&
               isWorthProbing(Error, Record);
      }))
    Try(std::nullopt, HostBit);
  return Cures;
}

/// The targets for which the user declares what \p Error misses.
static TargetMask curesInUserCode(const LostCode &Error,
                                  const PassRecord &Record,
                                  const std::vector<PassRecord> &Passes) {
  // The missing header may have declared it.
  if (Record.HeaderWasMissing)
    return 0;
  TargetMask Cures = Error.DeclaredFor, Parsed = 0;
  for (const PassRecord &Other : Passes) {
    Parsed |= Other.Covered;
    if (losesLine(Other, Error))
      Cures &= ~Other.Covered;
  }
  // Another branch's overload need not be the one that is wanted.
  return Error.What == ErrorKind::Undeclared || (Cures & Parsed) ? Cures : 0;
}

void explainLostCode(std::vector<PassRecord> &Passes, const TargetSpace &Space,
                     const ArchSet &AllArchs, Probe Reparse) {
  std::set<std::pair<std::string, unsigned>> ForHost;
  std::vector<std::set<std::pair<std::string, unsigned>>> Explained(
      Passes.size());
  for (auto [Record, Lines] : zip(Passes, Explained)) {
    if (Record.Facts.Archs.empty() || Record.Refusal || Record.Lost.empty())
      continue;
    std::vector<TargetMask> Cures =
        probeLibraries(Record, Space, Space.mask(AllArchs), Reparse);
    for (auto [Error, Cure] : zip(Record.Lost, Cures)) {
      bool Collides = Error.What == ErrorKind::Collision ||
                      (Cure && Error.What == ErrorKind::Ambiguous);
      if (!Cure)
        Cure = curesInUserCode(Error, Record, Passes);
      if ((!Cure && !Collides) || !Lines.insert(Error.line()).second)
        continue;
      ForHost.insert(Error.line());
      if (Error.InUnusedTemplate)
        continue;
      Record.Facts.Absences.push_back(
          {Collides ? Absence::Collides : Absence::Missing, Error.Draft,
           Error.subject(), common(Space.archs(Cure), AllArchs)});
    }
  }
  // A call to what is absent leaves no trace in the tree.
  for (PassRecord &Record : Passes)
    for (KernelFacts &Kernel : Record.Facts.Kernels)
      if (!Record.Facts.Absences.empty() && Kernel.Does < Behaviour::Unknown)
        Kernel.Does = Behaviour::Unknown;
  for (auto [Record, Lines] : zip(Passes, Explained))
    std::erase_if(Record.Lost, [&](const LostCode &Error) {
      return (Record.Facts.Archs.empty() ? ForHost : Lines)
          .contains(Error.line());
    });
}

} // namespace cudalint
