// GPU architectures, in the spellings that nvcc, CMake and PyTorch use.
#pragma once

#include "support/Encoding.h"

#include <compare>
#include <set>
#include <vector>

namespace cudalint {

struct Arch {
  enum class Variant : char { Plain = 0, Specific = 'a', Family = 'f' };

  /// 75 for sm_75.
  int Number = 0;
  Variant Kind = Variant::Plain;

  /// Reads "80", "sm_90a", "compute_100f", "8.0", "9.0+PTX" or "80-real". It
  /// checks the form only: see isKnownArch.
  static std::optional<Arch> parse(std::string_view Text);

  /// "90a".
  std::string id() const;
  /// "sm_90a".
  std::string name() const { return "sm_" + id(); }
  /// "compute_90a".
  std::string virtualName() const { return "compute_" + id(); }
  /// The value of __CUDA_ARCH__.
  int macroValue() const { return Number * 10; }
  bool isPlain() const { return Kind == Variant::Plain; }

  auto operator<=>(const Arch &) const = default;
};
CUDALINT_FIELDS(Arch, Number, Kind)

using ArchSet = std::set<Arch>;

ArchSet unite(ArchSet First, const ArchSet &Second);
ArchSet common(ArchSet First, const ArchSet &Second);
ArchSet without(ArchSet First, const ArchSet &Second);

std::vector<std::string> archNames(const ArchSet &Archs);

/// "sm_75, sm_80 and sm_86".
std::string describeArchs(const ArchSet &Archs);

} // namespace cudalint
