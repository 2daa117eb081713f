// nvcc's flags go to the compiler as they are, but for those that choose the
// targets and the output, which the verifier sets itself.
#pragma once

#include "toolkit/Arch.h"
#include "toolkit/NvccFlags.h"

#include <filesystem>

namespace cudalint::runtime {

struct Flags {
  /// Each that names a folder or a header has one path, without quotes.
  std::vector<NvccFlag> Passed;
  ArchSet Targets;

  static Flags parse(const std::vector<std::string> &Words);

  std::vector<std::string> forNvcc() const;
  /// Without those that only nvcc knows.
  std::vector<std::string> forNvrtc() const;

  /// Points the paths below \p Root into \p Copy, where that has them.
  void moveTo(const std::filesystem::path &Root,
              const std::filesystem::path &Copy);
};

} // namespace cudalint::runtime
