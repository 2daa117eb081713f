#include "analysis/device/Support.h"

#include <algorithm>

namespace cudalint {

ArchSet KernelSupport::targets(Support Level) const {
  ArchSet Found;
  for (auto [Target, Own] : On)
    if (Own == Level)
      Found.insert(Target);
  return Found;
}

namespace {

struct Versions {
  std::vector<std::pair<const PassFacts *, const KernelFacts *>> All;
  bool AnyWorks = false;
  /// The assertions of a working version are no refusal of the target.
  std::set<Location> Assertions;

  Support judge(const KernelFacts &Kernel) const {
    if (Kernel.Does == Behaviour::Unknown)
      return Support::Unknown;
    if (Kernel.Does == Behaviour::Works)
      return Support::Works;
    if (!std::ranges::includes(Assertions, Kernel.Traps))
      return Support::Traps;
    // A message in place of the work is a refusal too.
    if (Kernel.Does == Behaviour::Prints)
      return AnyWorks ? Support::Traps : Support::Works;
    return Support::Empty;
  }
};

} // namespace

std::vector<KernelSupport> kernelSupport(const std::vector<PassFacts> &Passes) {
  std::map<std::pair<KernelId, std::string>, Versions> Kernels;
  for (const PassFacts &Facts : Passes)
    for (const KernelFacts &Kernel : Facts.Kernels) {
      if (Facts.Archs.empty())
        continue;
      Versions &Known = Kernels[{Kernel.Id, Kernel.Signature}];
      Known.All.emplace_back(&Facts, &Kernel);
      if (Kernel.Does == Behaviour::Works) {
        Known.AnyWorks = true;
        Known.Assertions.insert(Kernel.Traps.begin(), Kernel.Traps.end());
      }
    }
  std::vector<KernelSupport> Table;
  for (auto &[Key, Known] : Kernels) {
    KernelSupport &Row = Table.emplace_back(KernelSupport{Key.first});
    std::ranges::sort(Known.All, {},
                      [](auto &One) { return *One.first->Archs.rbegin(); });
    for (auto [Facts, Kernel] : Known.All) {
      Row.Where = Kernel->Where;
      for (Arch Target : Facts->Archs)
        Row.On[Target] = Known.judge(*Kernel);
    }
  }
  return Table;
}

} // namespace cudalint
