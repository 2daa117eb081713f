// nvcc's flags go to the compiler as they are, but for those that choose the
// targets and the output, which the verifier sets itself.
#pragma once

#include "toolkit/Arch.h"

#include <filesystem>

namespace cudalint::runtime {

struct Flags {
  /// Include folders are spelt "-IDIR" or "-isystem=DIR", and forced includes
  /// "--pre-include=FILE", each with one path and no quotes.
  std::vector<std::string> Words;
  ArchSet Targets;

  static Flags parse(const std::vector<std::string> &Given);

  std::vector<std::string> forNvcc() const;
  /// Without those that only nvcc knows.
  std::vector<std::string> forNvrtc() const;

  /// For a copy at \p Copy of the tree at \p Root. A path that the copy lacks
  /// stays as it is.
  Flags movedTo(const std::filesystem::path &Root,
                const std::filesystem::path &Copy) const;
};

} // namespace cudalint::runtime
