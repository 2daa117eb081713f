// nvcc's flags go to the compiler as they are, but for those that choose the
// targets and the output, which the verifier sets itself.
#pragma once

#include "toolkit/NvccFlags.h"
#include "toolkit/Toolkit.h"

#include <filesystem>

namespace cudalint::runtime {

struct Flags {
  /// Each that names a folder or a header has one path, without quotes.
  std::vector<NvccFlag> Passed;
  ArchSet Targets;
  /// The flags ask for no host code, as -ptx does.
  bool DeviceOnly = false;

  /// \p Before and \p After are the flags of nvcc's variables. Only the targets
  /// and the output are taken from them.
  static Flags parse(const std::vector<std::string> &Words, const Toolkit &Kit,
                     std::vector<NvccFlag> Before = {},
                     const std::vector<NvccFlag> &After = {});

  /// Whether \p Flag leaves the targets and the output to the verifier.
  static bool isPassed(const NvccFlag &Flag);

  std::vector<std::string> forNvcc() const;
  /// Without those for nvcc alone and for the host's compiler and linker.
  std::vector<std::string> forNvrtc() const;

  /// Points the paths below \p Root into \p Copy, where that has them.
  void moveTo(const std::filesystem::path &Root,
              const std::filesystem::path &Copy);
};

} // namespace cudalint::runtime
