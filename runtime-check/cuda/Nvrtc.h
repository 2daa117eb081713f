// NVRTC, loaded at run time from a given file. It works without a GPU. The
// functions are declared here, as DriverApi.h does the driver's.
#pragma once

#include "runtime-check/cuda/SharedLibrary.h"
#include "toolkit/Arch.h"
#include "toolkit/Version.h"

#include <filesystem>

// X(our name, symbol, parameters...). Each returns 0 for success.
#define CUDALINT_NVRTC_FUNCTIONS(X)                                            \
  X(GetVersion, nvrtcVersion, int *, int *)                                    \
  X(Create, nvrtcCreateProgram, void **, const char *, const char *, int,      \
    const char *const *, const char *const *)                                  \
  X(Destroy, nvrtcDestroyProgram, void **)                                     \
  X(AddName, nvrtcAddNameExpression, void *, const char *)                     \
  X(Compile, nvrtcCompileProgram, void *, int, const char *const *)            \
  X(GetLogSize, nvrtcGetProgramLogSize, void *, size_t *)                      \
  X(GetLog, nvrtcGetProgramLog, void *, char *)                                \
  X(GetPtxSize, nvrtcGetPTXSize, void *, size_t *)                             \
  X(GetPtx, nvrtcGetPTX, void *, char *)

// NVRTC before 11.2 lacks these, so they may be null.
#define CUDALINT_NVRTC_ARCH_FUNCTIONS(X)                                       \
  X(CountArchs, nvrtcGetNumSupportedArchs, int *)                              \
  X(GetArchs, nvrtcGetSupportedArchs, int *)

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
  /// Refuses if \p File cannot be loaded.
  static Nvrtc open(const std::filesystem::path &File);

  Version version() const;
  /// Without the `a` and `f` variants, which NVRTC does not list.
  ArchSet archs() const;
  NvrtcOutput compile(const NvrtcInput &Input) const;

  SharedLibrary Library;
  CUDALINT_NVRTC_FUNCTIONS(CUDALINT_REQUIRED)
  CUDALINT_NVRTC_ARCH_FUNCTIONS(CUDALINT_OPTIONAL)
};

} // namespace cudalint::runtime
