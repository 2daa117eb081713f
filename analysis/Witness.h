// What the analysis of kernels tells the reports and the verifier. Plain data.
#pragma once

#include "analysis/Site.h"

#include <array>
#include <cstdint>
#include <set>

namespace cudalint {

/// A launch that shows a finding.
struct Witness {
  enum Hazard { Race, Barrier, Bounds, Index };
  enum ArgumentKind { Unknown, Integer, Real, Buffer, Null };
  struct Argument {
    ArgumentKind Kind = Unknown;
    /// An integer's value, or a buffer's elements where their number matters.
    int64_t Number = 0, ElementBytes = 0;

    auto operator<=>(const Argument &) const = default;
  };

  /// The file to compile.
  std::string Source;
  std::string Kernel, Symbol;
  Hazard Shows = Race;
  std::array<int64_t, 3> Grid{}, Block{};
  int64_t SharedBytes = 0;
  std::vector<Argument> Arguments;

  auto operator<=>(const Witness &) const = default;
};

struct FixedLaunch {
  Location Where;
  std::array<int64_t, 3> Block{};

  auto operator<=>(const FixedLaunch &) const = default;
};

/// How far a kernel, or one instance of a template, was analysed.
struct KernelVerdict {
  Location Where;
  std::string Name, Symbol;
  /// Why a fault may have been missed. With none, it is decided.
  std::set<std::string> Reasons;
  std::set<FixedLaunch> Launches;
};

/// Leaves one for each kernel, in the order of their places.
void mergeVerdicts(std::vector<KernelVerdict> &Verdicts);

} // namespace cudalint
