// The host and every known architecture as the bits of a word, so that the
// preprocessor can follow all of them during one pass.
#pragma once

#include "toolkit/Arch.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace cudalint {

/// What one pass compiles for: an architecture, or else the host.
using PassTarget = std::optional<Arch>;

using TargetMask = uint64_t;
constexpr TargetMask HostBit = 1;

class TargetSpace {
public:
  explicit TargetSpace(const ArchSet &Archs);

  TargetMask bit(PassTarget Target) const;
  TargetMask mask(const ArchSet &Some) const;
  ArchSet archs(TargetMask Mask) const;

  template <class Predicate> TargetMask where(Predicate Holds) const {
    TargetMask Mask = 0;
    for (size_t I = 0; I < Targets.size(); ++I)
      if (Holds(Targets[I]))
        Mask |= TargetMask(1) << I;
    return Mask;
  }

private:
  std::vector<PassTarget> Targets;
};

/// The macros that nvcc defines for \p Target and not for every pass.
std::vector<std::pair<std::string, int>> archMacros(PassTarget Target);

/// Whether archMacros has \p Name for any target.
bool isArchMacro(llvm::StringRef Name);

std::optional<int> archMacroValue(llvm::StringRef Name, PassTarget Target);

} // namespace cudalint
