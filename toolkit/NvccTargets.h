// The architectures that a command builds for.
#pragma once

#include "toolkit/NvccFlags.h"
#include "toolkit/Toolkit.h"

namespace cudalint {

/// Those that device code is compiled for. `native` names none, and neither
/// does a command that leaves the choice to nvcc.
struct NvccTargets {
  /// Empty without an -arch. Of several, the last counts.
  std::optional<ArchSet> OfArch;
  /// Those of -gencode and of Clang's flags, which add up.
  ArchSet Listed;

  ArchSet all() const { return unite(OfArch.value_or(ArchSet()), Listed); }
};

NvccTargets targetsOf(std::span<const NvccFlag> Flags, const Toolkit &Kit);

/// What "all" or "all-major" stands for. Empty for any other \p Name.
ArchSet archsOfGroup(std::string_view Name, const Toolkit &Kit);

} // namespace cudalint
