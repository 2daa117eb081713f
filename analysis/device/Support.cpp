#include "analysis/device/Support.h"

#include "analysis/Pass.h"

namespace cudalint {

ArchSet KernelSupport::targets(Support Level) const {
  ArchSet Found;
  for (auto [Target, Own] : On)
    if (Own == Level)
      Found.insert(Target);
  return Found;
}

namespace {

Behaviour behaviourOf(const KernelFacts &Kernel, const PassSummary &In) {
  // A call to what is absent leaves no trace in the tree.
  return In.Absences.empty() ? Kernel.Does
                             : std::max(Kernel.Does, Behaviour::Unknown);
}

/// One kernel in every device pass that has it.
struct Versions {
  std::vector<std::pair<const PassSummary *, const KernelFacts *>> All;
  Behaviour Most = Behaviour::Empty;
  /// The assertions of a working version are no refusal of the target.
  std::set<Location> Assertions;

  Support judge(const KernelFacts &Kernel, const PassSummary &In) const {
    if (behaviourOf(Kernel, In) == Behaviour::Unknown)
      return Support::Unknown;
    if (Kernel.Does == Behaviour::Works)
      return Support::Works;
    if (!std::ranges::includes(Assertions, Kernel.Traps))
      return Support::Traps;
    // A message in place of the work is a refusal too.
    if (Kernel.Does == Behaviour::Prints)
      return Most == Behaviour::Works ? Support::Traps : Support::Works;
    return Support::Empty;
  }
};

using VersionTable = std::map<std::pair<KernelId, std::string>, Versions>;

void addVersions(const std::vector<PassSummary> &Passes, VersionTable &Found) {
  for (const PassSummary &Summary : Passes)
    for (const KernelFacts &Kernel : Summary.facts<Kernels>()) {
      if (Summary.Archs.empty())
        continue;
      Versions &Known = Found[{Kernel.Id, Kernel.Signature}];
      Known.All.emplace_back(&Summary, &Kernel);
      Known.Most = std::max(Known.Most, behaviourOf(Kernel, Summary));
      if (Kernel.Does == Behaviour::Works)
        Known.Assertions.insert(Kernel.Traps.begin(), Kernel.Traps.end());
    }
}

} // namespace

std::vector<KernelSupport> kernelSupport(const Comparison &File) {
  VersionTable Found;
  addVersions(File.Passes, Found);
  // A kernel that is empty on every chosen target may do its work on another.
  if (llvm::any_of(llvm::make_second_range(Found), [](const Versions &Known) {
        return Known.Most < Behaviour::Unknown;
      }))
    addVersions(File.OtherTargets(keepFacts<Kernels>), Found);
  std::vector<KernelSupport> Table;
  for (auto &[Key, Known] : Found) {
    KernelSupport &Row = Table.emplace_back(KernelSupport{Key.first});
    std::ranges::sort(Known.All, {},
                      [](auto &One) { return *One.first->Archs.rbegin(); });
    for (auto [Summary, Kernel] : Known.All) {
      Row.At = Kernel->At;
      for (Arch Target : Summary->Archs)
        Row.On[Target] = Known.judge(*Kernel, *Summary);
    }
  }
  return Table;
}

std::vector<KernelSupport> supportMatrix(const Comparison &File,
                                         const ArchSet &Archs,
                                         const ArchSet &Broken) {
  std::vector<KernelSupport> Table = kernelSupport(File);
  for (KernelSupport &Kernel : Table) {
    // A kernel that is empty everywhere does what it was written for.
    bool Idle = Kernel.targets(Support::Empty).size() == Kernel.On.size();
    std::map<Arch, Support> Seen = std::exchange(Kernel.On, {});
    for (Arch Target : Archs)
      Kernel.On[Target] = Broken.contains(Target)  ? Support::DoesNotBuild
                          : !Seen.contains(Target) ? Support::Absent
                          : Idle                   ? Support::Works
                                                   : Seen.at(Target);
  }
  return Table;
}

} // namespace cudalint
