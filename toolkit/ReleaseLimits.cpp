#include "toolkit/ReleaseLimits.h"

#include "toolkit/Releases.h"

#include <algorithm>

namespace cudalint {

std::string ReleaseLimits::describeKit() const {
  return "the toolkit is CUDA " + Kit.Release.str();
}

std::optional<std::string> ReleaseLimits::olderThan(Version Needed) const {
  if (Kit.Release < Needed)
    return describeKit();
  if (MinCuda && *MinCuda < Needed)
    return "the project supports CUDA " + MinCuda->str();
  return std::nullopt;
}

std::optional<std::string> ReleaseLimits::whyLacking(Arch Target) const {
  const ArchSupport *Support = findArchSupport(Target);
  if (!Support) {
    if (Kit.archs().contains(Target))
      return std::nullopt;
    return "is unknown to the toolkit, CUDA " + Kit.Release.str();
  }
  if (std::optional<std::string> Older = olderThan(Support->Since))
    return "needs CUDA " + Support->Since.str() + " or newer, but " + *Older;
  if (Support->RemovedIn && Kit.Release >= *Support->RemovedIn)
    return "needs a CUDA release before " + Support->RemovedIn->str() +
           ", but " + describeKit();
  if (Support->RemovedIn && MinCuda >= Support->RemovedIn)
    return "needs a CUDA release before " + Support->RemovedIn->str() +
           ", but the project supports none before " + MinCuda->str();
  return std::nullopt;
}

std::optional<std::string> ReleaseLimits::whyLacking(Version Isa) const {
  Version Newest = newestKnownRelease();
  std::optional<Version> Since = firstReleaseWithPtx(Isa);
  if (!Since) {
    // A toolkit that is newer than the table may have any later ISA.
    std::optional<std::string> Older =
        olderThan({Newest.Major, Newest.Minor + 1});
    if (!Older)
      return std::nullopt;
    return "needs a CUDA release after " + Newest.str() + ", but " + *Older;
  }
  // The table has every series from PTX 6 on, up to its last version.
  if (Isa.Major >= 6 && ptxOfRelease(*Since).Major != Isa.Major)
    return "is a PTX ISA that no CUDA release has";
  if (std::optional<std::string> Older = olderThan(*Since))
    return "needs CUDA " + Since->str() + " or newer, but " + *Older;
  return std::nullopt;
}

/// Whether no compiler builds for it any more, or ever did, while its PTX still
/// compiles for the newer ones, or under its new name.
static bool isOnlyALowerBound(Arch Target, Version Release) {
  if (!Target.isPlain() && currentName(Target) == Target)
    return false;
  if (const ArchSupport *Support = findArchSupport(Target))
    return Support->RemovedIn && Release >= Support->Since;
  return isPtxTarget(Target);
}

std::vector<PtxFault> ReleaseLimits::faultsIn(const PtxHeader &Header) const {
  std::vector<PtxFault> Faults;
  if (Header.Isa)
    if (std::optional<std::string> Why = whyLacking(*Header.Isa))
      Faults.push_back(
          {Header.IsaOffset, "'.version " + Header.Isa->str() + "' " + *Why});
  if (!Header.Target)
    return Faults;
  std::string Directive = "'.target " + Header.Target->name() + "' ";
  const ArchSupport *Support = findArchSupport(*Header.Target);
  Version Oldest = std::min(Kit.Release, MinCuda.value_or(Kit.Release));
  if (Support && Header.Isa && *Header.Isa < Support->MinPtx)
    Faults.push_back({Header.TargetOffset,
                      Directive + "needs '.version " + Support->MinPtx.str() +
                          "' (CUDA " + Support->Since.str() +
                          ") or newer, but the module declares " +
                          Header.Isa->str(),
                      true});
  else if (!isOnlyALowerBound(*Header.Target, Oldest))
    if (std::optional<std::string> Why = whyLacking(*Header.Target))
      Faults.push_back({Header.TargetOffset, Directive + *Why});
  return Faults;
}

} // namespace cudalint
