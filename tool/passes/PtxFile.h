// A .ptx file has no passes: only its header is checked.
#pragma once

#include "tool/passes/UnitResult.h"
#include "tool/project/Project.h"

namespace cudalint {

UnitResult lintPtxFile(const Toolkit &Kit, const Unit &File);

} // namespace cudalint
