// How the toolkit and its libraries spell their versions as macros.
#pragma once

#include "toolkit/Version.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace cudalint {

/// Versions of some majors as `major * PerMajor + minor * PerMinor + patch`.
struct Scale {
  int PerMajor, PerMinor;
  int FirstMajor = 0, LastMajor = 0;
  int LastMinor = 9, LastPatch = 0;
};

/// A macro that holds a whole version.
struct VersionNumber {
  llvm::StringRef Macro, Product, Header;
  /// Oldest first.
  std::vector<Scale> Scales;
  Version Example;

  /// Whether a comparison with \p Number tells real versions apart.
  bool isOnScale(int64_t Number) const;
  /// The version that \p Number is on another scale, if there is just one.
  std::optional<Version> meantBy(int64_t Number) const;
  int spell(Version Release) const;
};

/// Null for any other name.
const VersionNumber *findVersionNumber(llvm::StringRef Macro);

/// Two macros that hold a version between them.
struct VersionParts {
  llvm::StringRef Major, Minor;
};

llvm::ArrayRef<VersionParts> allVersionParts();

/// Whether it is a whole version or a part of one.
bool isVersionMacro(llvm::StringRef Macro);

} // namespace cudalint
