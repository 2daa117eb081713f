#include "tool/source/Dialect.h"

#include "Embedded.inc"

namespace cudalint {

Dialect Dialect::nvcc() {
  return {{"-D__CUDACC__", "-D__NVCC__", "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1"},
          NvccPreludeText};
}

} // namespace cudalint
