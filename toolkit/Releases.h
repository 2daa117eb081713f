// Which CUDA release has which architectures and which PTX ISA. This table
// speaks for the releases that are not here, and for installed ones up to
// NewestTestedRelease. A newer toolkit is asked.
#pragma once

#include "toolkit/Arch.h"
#include "toolkit/Version.h"

namespace cudalint {

struct ArchSupport {
  Arch Target;
  /// The first release that compiles for it.
  Version Since;
  /// The first release that no longer does.
  std::optional<Version> RemovedIn;
  /// The oldest PTX ISA that may name it in `.target`.
  Version MinPtx;
};

/// Null for an architecture that no release in the table has.
const ArchSupport *findArchSupport(Arch Target);

inline bool isKnownArch(Arch Target) { return findArchSupport(Target); }

/// CUDA 13 renamed sm_101 to sm_110. It was never of sm_100's family, and
/// `.target` may still name it. Any other target is returned as it is.
inline Arch currentName(Arch Target) {
  return {Target.Number == 101 ? 110 : Target.Number, Target.Kind};
}

/// Whether `.target` may name it. PTX has a few that the table does not.
bool isPtxTarget(Arch Target);

/// Every target of a release, `a` and `f` variants included.
ArchSet archsOfRelease(Version Cuda);

/// The newest release whose rows have been held to its real tools.
constexpr Version NewestTestedRelease{13, 0};

/// The newest release in the table.
Version newestKnownRelease();

/// The newest PTX ISA that a release, or a driver of that release, accepts.
Version ptxOfRelease(Version Cuda);

/// The first toolkit that accepts \p Ptx, if the table reaches that far.
std::optional<Version> firstReleaseWithPtx(Version Ptx);

/// The same for drivers. CUDA 12.7 has a driver and no toolkit.
std::optional<Version> firstDriverWithPtx(Version Ptx);

/// The newest toolkit that is not newer than a driver for \p Cuda.
Version toolkitForDriver(Version Cuda);

} // namespace cudalint
