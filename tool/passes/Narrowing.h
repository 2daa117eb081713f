// A missing feature or an empty kernel is a fault only on a target that the
// project means to support.
#pragma once

#include "checks/Finding.h"

namespace cudalint {

/// Keeps such findings to \p Stated. If that is empty, it folds those of each
/// check and file into one, which says what the file needs of \p Checked.
void narrowToStated(std::vector<Finding> &Findings, const ArchSet &Stated,
                    const ArchSet &Checked);

/// "sm_90" says sm_90a too, unless the user named that.
void dropImpliedVariants(std::vector<Finding> &Findings, const ArchSet &Stated);

} // namespace cudalint
