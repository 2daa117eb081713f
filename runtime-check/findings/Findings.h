// What the verifier reads of a report of `cudalint --format=json`: the findings
// in kernels, the launch that is to show each, and the launches in the source.
#pragma once

#include "runtime-check/kernel/Kernel.h"

namespace cudalint::runtime {

constexpr size_t MaxReportBytes = size_t(256) << 20;

struct SourceLine {
  std::string Path;
  /// 0 if unknown.
  int Line = 0;

  /// "scan.cu:14".
  std::string str() const { return Path + ":" + std::to_string(Line); }
  auto operator<=>(const SourceLine &) const = default;
};

/// A kernel as the linter names it.
struct KernelName {
  /// "ops::scale<float>".
  std::string Name;
  /// Clang's, which may not be nvcc's. Empty for an uninstantiated template.
  std::string Symbol;

  /// Null unless exactly one of \p Kernels is meant.
  const Kernel *findIn(const std::vector<Kernel> &Kernels) const;
};

struct WitnessArgument {
  enum Kind { Integer, Real, Buffer, Null, Unknown };

  Kind Is = Unknown;
  Number Value = 0;
  /// Of a buffer, where the report states them.
  std::optional<size_t> Elements, ElementBytes;
};

struct Witness {
  enum Hazard { Race, Barrier, Bounds, Index };

  std::string Source;
  KernelName Subject;
  Hazard Shows = Race;
  Extent Grid{1, 1, 1}, Block{1, 1, 1};
  unsigned SharedBytes = 0;
  std::vector<WitnessArgument> Arguments;

  /// The tool of compute-sanitizer that sees its hazard.
  std::string tool() const {
    return std::array{"racecheck", "synccheck", "memcheck", "memcheck"}[Shows];
  }
};

struct Finding {
  std::string Check;
  SourceLine Where;
  int Column = 0;
  std::vector<SourceLine> Notes;
  /// Empty for any.
  ArchSet Archs;
  std::optional<Witness> Run;
};

struct LintedKernel {
  KernelName Subject;
  SourceLine Where;
  bool IsDecided = true;
  /// The launches whose block is constant.
  std::vector<std::pair<SourceLine, Extent>> Blocks;
};

struct LintReport {
  /// Those that have a witness, or are of a cuda-kernel-* check.
  std::vector<Finding> Findings;
  std::vector<LintedKernel> Kernels;
  /// The files that were not wholly checked.
  std::vector<std::string> Unchecked;

  /// The witnesses' sources, each once.
  std::vector<std::string> sources() const;
};

/// Refuses, by field, what is not such a report.
LintReport readLintReport(const std::string &Text, const std::string &FileName);

/// The report in \p Text, which has been read, without the findings of sources
/// other than \p Source.
std::string narrowLintReport(const std::string &Text,
                             const std::string &Source);

} // namespace cudalint::runtime
