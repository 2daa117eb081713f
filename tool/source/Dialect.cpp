#include "tool/source/Dialect.h"

#include "Embedded.inc"

namespace cudalint {

Dialect Dialect::nvcc() {
  return {{"-D__CUDACC__", "-D__NVCC__", "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1"},
          std::string(KeywordsText) + NvccPreludeText + BuiltInsText};
}

Dialect Dialect::nvrtc() {
  return {{"-D__CUDACC__", "-D__CUDACC_RTC__",
           "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1", "-U__GNUC__", "-U__GNUG__",
           "-U__clang__", "-U__linux__", "-U__linux", "-Ulinux", "-U__unix__",
           "-Uunix"},
          std::string(KeywordsText) + NvrtcPreludeText + BuiltInsText,
          /*HasHostPass=*/false,
          /*IsNvrtc=*/true};
}

} // namespace cudalint
