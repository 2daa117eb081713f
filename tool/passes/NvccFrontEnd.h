// Asks the toolkit's own compiler about one pass of a file.
#pragma once

#include "analysis/device/BuildErrors.h"
#include "tool/passes/LintUnit.h"

namespace cudalint {

/// It says nothing where there is no nvcc that works, or the text is not
/// on the disk. For the host, \p AnyArch is built beside it. None of the
/// project's flags reaches nvcc as it was written, since some run programs.
NvccVerdict askNvcc(const LintContext &Run, const Unit &File, PassTarget Target,
                    Arch AnyArch);

} // namespace cudalint
