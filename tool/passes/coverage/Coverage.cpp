#include "tool/passes/coverage/Coverage.h"

#include "tool/passes/coverage/UnreachedCode.h"

namespace cudalint {

TargetMask targetsOf(llvm::ArrayRef<Skimmed> Texts) {
  TargetMask Targets = 0;
  for (const Skimmed &Text : Texts)
    Targets |= Text.Targets;
  return Targets;
}

Footprint &Coverage::footprint() {
  return Used ? *Used : Used.emplace(P, Parsed.Log, Space, /*IsStrict=*/false);
}

std::vector<Difference> Coverage::differences(TargetMask Candidates,
                                              std::vector<Skimmed> *Left) {
  std::vector<Difference> Found;
  auto Add = [&](const ArchRegion &Region, const Difference &Apart) {
    if (Apart.Targets)
      Found.push_back({Apart.Targets, Region.File + ", byte " +
                                          std::to_string(Region.Begin) + ": " +
                                          Apart.Cause});
    Candidates &= ~Apart.Targets;
  };
  std::optional<UnreachedCode> Unreached;
  std::vector<Skimmed> Passed;
  for (const ArchRegion &Region : Parsed.Log.Regions) {
    TargetMask Apart = Region.InUserCode ? Region.Differs & Candidates : 0;
    // A skim has no tree of most numbers, and the passes have seen to them.
    if (Apart && Region.IsNumber && !Sought.empty() &&
        llvm::none_of(Sought, [&](const Skimmed &Text) {
          return Text.Targets && Text.contains(P.locate(Region.start()));
        }))
      continue;
    // The host has no such number at all.
    if (Region.IsNumber && (Apart & ~HostBit))
      Apart &= Space.where([&](PassTarget Other) {
        return !Other ||
               P.analysis<Dependencies>().Numbers.tellsApart(Region, *Other);
      });
    if (Apart && Left && !Unreached)
      Unreached.emplace(P, Parsed);
    // A number lies within a guard that keeps it from the host, or is an error.
    if (Left && Region.IsNumber && (Region.Guarded & HostBit))
      Apart &= ~HostBit;
    if (auto Text = Apart && Left ? Unreached->extentOf(Region) : std::nullopt)
      Passed.push_back({Apart, Text->first, Text->second});
    else
      Add(Region, {Apart, "the project's own code"});
  }
  for (const ArchRegion &Region : Parsed.Log.Regions)
    if (!Region.InUserCode && (Region.Differs & Candidates))
      Add(Region, footprint().notice(Region, Candidates));
  std::erase_if(Passed,
                [&](Skimmed &Text) { return !(Text.Targets &= Candidates); });
  if (Passed.empty())
    return Found;
  // The other branches may not instantiate these.
  for (const auto &[First, Last] : Unreached->instances())
    Left->push_back({0, First, Last});
  llvm::append_range(*Left, Passed);
  return Found;
}

static TargetMask noticedBy(Footprint &Used, const ArchLog &Log) {
  TargetMask Differ = 0;
  for (const ArchRegion &Region : Log.Regions)
    if (!Region.InUserCode && (Region.Differs & ~Differ))
      Differ |= Used.notice(Region, ~Differ).Targets;
  return Differ;
}

TargetMask Coverage::inLibraries() {
  return noticedBy(footprint(), Parsed.Log);
}

TargetMask Coverage::strictlyInLibraries() const {
  Footprint All(P, Parsed.Log, Space, /*IsStrict=*/true);
  return noticedBy(All, Parsed.Log);
}

llvm::DenseSet<const clang::Stmt *>
Coverage::replacedOn(TargetMask Targets) const {
  llvm::DenseSet<const clang::Stmt *> Found;
  if (Used)
    for (auto [Node, Lacking] : Used->Guarded)
      if (Lacking & Targets & ~HostBit)
        Found.insert(Node);
  return Found;
}

} // namespace cudalint
