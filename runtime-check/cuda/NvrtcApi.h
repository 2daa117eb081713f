// The part of nvrtc.h that is used, declared here so that the build needs no
// toolkit. test/runtime-check/declarations.test compares it with the real one.
#pragma once

#include <cstddef>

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
