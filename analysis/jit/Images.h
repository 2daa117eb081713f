// Whether a module image is PTX or machine code, as far as its origin, its text
// and the names around it show.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

enum class ImageKind { Unknown, Ptx, Binary };

/// A fact of an invocation.
struct Image {
  /// The contents of the image, or the name of its file.
  const Term *Content = nullptr;
  ImageKind Kind = ImageKind::Unknown;
};

ImageKind imageIn(const Term &Content);

/// What the beginning of an image, or the name of its file, shows.
ImageKind imageShownBy(StringRef Text);

std::unique_ptr<JitTracker> trackImages();

} // namespace cudalint::jit
