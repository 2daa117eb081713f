// The lines that print a log buffer after a call.
#pragma once

#include "checks/fix/CallSite.h"

namespace cudalint {

using Lines = std::vector<std::string>;

/// \p MayBeNull says that \p Buffer must be tested first.
Lines printBuffer(const CallSite &Site, FixBuilder &Builder,
                  const std::string &Buffer, bool MayBeNull = false);

} // namespace cudalint
