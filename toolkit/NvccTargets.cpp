#include "toolkit/NvccTargets.h"

namespace cudalint {

ArchSet archsOfGroup(std::string_view Name, const Toolkit &Kit) {
  ArchSet Group;
  if (Name == "all" || Name == "all-major")
    for (Arch Target : Kit.archs())
      if (Target.isPlain() &&
          (Name == "all" || Target.Number % 10 == 0 || Group.empty()))
        Group.insert(Target);
  return Group;
}

NvccTargets targetsOf(std::span<const NvccFlag> Flags, const Toolkit &Kit) {
  NvccTargets Targets;
  std::optional<std::string> LastArch;
  bool IsExact = false;
  for (const NvccFlag &Flag : Flags) {
    IsExact |= Flag.Is == NvccFlag::Code ||
               (Flag.Is == NvccFlag::DeviceOutput && Flag.Name != "-fatbin");
    if (Flag.Is == NvccFlag::Architecture) {
      LastArch = Flag.targetName();
    } else if (Flag.Is == NvccFlag::GenerateCode) {
      if (std::optional<Arch> Target = Arch::parse(Flag.targetName()))
        Targets.Listed.insert(*Target);
    } else if (Flag.Is == NvccFlag::OffloadArch) {
      Targets.Listed.merge(Flag.namedArchs());
    } else if (Flag.Is == NvccFlag::NoOffloadArch) {
      Targets.Listed =
          without(Targets.Listed,
                  Flag.Value == "all" ? Targets.Listed : Flag.namedArchs());
    }
  }
  if (!LastArch)
    return Targets;
  Targets.OfArch = archsOfGroup(*LastArch, Kit);
  if (std::optional<Arch> Target = Arch::parse(*LastArch)) {
    Targets.OfArch->insert(*Target);
    // Where its output has room, nvcc adds PTX that later GPUs can run.
    if (!IsExact)
      Targets.OfArch->insert({Target->Number});
  }
  return Targets;
}

} // namespace cudalint
