// Holds architectures and PTX against the toolkit in use and the oldest release
// that the project supports, and words what does not fit.
#pragma once

#include "toolkit/PtxHeader.h"
#include "toolkit/Toolkit.h"

namespace cudalint {

struct PtxFault {
  /// Of the directive.
  size_t Offset;
  std::string Message;
  /// Whether the module contradicts itself, so that no release takes it.
  bool FailsEverywhere = false;
};

class ReleaseLimits {
public:
  ReleaseLimits(const Toolkit &Kit, std::optional<Version> MinCuda)
      : Kit(Kit), MinCuda(MinCuda) {}

  /// Why code cannot be compiled for \p Target, as words that follow its name.
  std::optional<std::string> whyLacking(Arch Target) const;

  std::vector<PtxFault> faultsIn(const PtxHeader &Header) const;

private:
  std::optional<std::string> whyLacking(Version Isa) const;
  /// The release that is older than \p Needed, with its role.
  std::optional<std::string> olderThan(Version Needed) const;
  std::string describeKit() const;

  const Toolkit &Kit;
  std::optional<Version> MinCuda;
};

} // namespace cudalint
