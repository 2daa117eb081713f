// Follows a device's compute capability along paths, from the query to NVRTC's
// flags. A branch that compares it with a constant bounds it on one path.
// Whatever else may limit it counts for all paths.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

/// A number that grows with the major compute capability of a device.
inline const Marks Capability = newMark();

/// A fact of an invocation of NVRTC or nvJitLink.
struct ArchFlags {
  /// What the flag may name: "sm_80". A MarkedNumber is the capability.
  Spellings Archs;
  /// Whether a branch has put a ceiling on the capability.
  bool IsBounded = false;
};

/// A fact of a JitCall: what else may keep its architecture within bounds.
struct ArchLimits {
  /// Whether a failure leads to an attempt with another architecture, or none.
  bool IsRetried = false;
  /// Whether the capability met a limit that the engine cannot follow.
  bool MayBeLimited = false;
  /// Whether the code tests NVRTC's version, or asks what it supports.
  bool AsksNvrtc = false;
};

/// \p Compiles says whether the file calls nvrtcCompileProgram.
std::unique_ptr<JitTracker> trackCapability(bool Compiles);

} // namespace cudalint::jit
