// A missing feature or an empty kernel is a fault only on a target that the
// project means to support.
#pragma once

#include "checks/Finding.h"

namespace cudalint {

/// Keeps such findings to \p Stated. If that is empty, it puts them in \p
/// Group. And "sm_90" says sm_90a too, unless the user named that.
void narrowToStated(std::vector<Finding> &Findings, const ArchSet &Stated,
                    const FoldGroup &Group);

/// Joins each group's findings of one check and file into one, which says what
/// the file needs.
void foldGroups(std::vector<Finding> &Findings);

} // namespace cudalint
