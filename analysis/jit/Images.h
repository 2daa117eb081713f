// Whether a module image is PTX or machine code, as far as its origin, its text
// and the names around it show.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

/// Bytes that are known to be PTX or machine code. No term has both marks.
inline const Marks IsPtx = newMark(), IsBinary = newMark();

enum class ImageKind { Unknown, Ptx, Binary };

/// A fact of an invocation.
struct Image {
  /// The contents of the image, or the name of its file.
  const Term *Content = nullptr;
  ImageKind Kind = ImageKind::Unknown;
};

/// What the beginning of an image, or the name of its file, shows.
Marks imageShownBy(StringRef Text);

std::unique_ptr<JitTracker> trackImages();

} // namespace cudalint::jit
