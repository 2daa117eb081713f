// NVRTC, loaded at run time from a given file. It works without a GPU.
#pragma once

#include "runtime-check/cuda/NvrtcApi.h"
#include "support/Encoding.h"
#include "toolkit/Toolkit.h"

namespace cudalint::runtime {

struct NvrtcInput {
  std::string Name, Text;
  std::vector<std::string> Options;
  /// Template kernels to instantiate: "scale<float>".
  std::vector<std::string> Instances;
};
CUDALINT_FIELDS(NvrtcInput, Name, Text, Options, Instances)

struct NvrtcOutput {
  /// Empty if the source did not compile.
  std::string Ptx;
  std::string Log;
};
CUDALINT_FIELDS(NvrtcOutput, Ptx, Log)

struct Nvrtc {
  /// Refuses if \p Library cannot be loaded.
  static Nvrtc open(const std::filesystem::path &Library);

  Version version() const;
  /// Without the `a` and `f` variants, which NVRTC does not list.
  ArchSet archs() const;
  NvrtcOutput compile(const NvrtcInput &Input) const;

#define CUDALINT_DECLARE(Name, Symbol, ...)                                    \
  int (*Name)(__VA_ARGS__) = nullptr; // NOLINT(*-macro-parentheses)
  CUDALINT_NVRTC_FUNCTIONS(CUDALINT_DECLARE)
  CUDALINT_NVRTC_ARCH_FUNCTIONS(CUDALINT_DECLARE)
#undef CUDALINT_DECLARE
};

} // namespace cudalint::runtime
