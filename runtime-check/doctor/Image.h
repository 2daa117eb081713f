// The targets and versions in a .ptx file, a cubin or a fatbin. NVIDIA
// documents only the first, so test/runtime-check/doctor holds the readers of
// the other two to what the toolkit writes.
#pragma once

#include "toolkit/Arch.h"
#include "toolkit/Version.h"

namespace cudalint::runtime {

struct ImagePart {
  bool IsPtx = false;
  Arch Target;
  /// Of PTX.
  Version Isa;
  /// The release that made a cubin; zero where it does not say.
  Version Toolkit;
  /// A compressed cubin that could not be unpacked.
  bool IsUnread = false;

  /// "PTX 8.0 for sm_80", "a cubin for sm_90a".
  std::string describe() const;
};

struct Image {
  enum Kind { Ptx, Cubin, Fatbin };

  std::string Name;
  Kind Is = Ptx;
  /// One, unless it is a fatbin. What the driver cannot load, such as LTO-IR,
  /// is left out.
  std::vector<ImagePart> Parts;
  /// Without a byte order mark, or what follows a NUL in PTX.
  std::string Bytes;
  bool HadByteOrderMark = false;
};

/// Refuses, with \p Name and the cause, anything else or a damaged file.
Image readImage(const std::string &Name, std::string Bytes);

} // namespace cudalint::runtime
