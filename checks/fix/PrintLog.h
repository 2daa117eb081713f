// The lines that print a log buffer after a call.
#pragma once

#include "checks/fix/CallSite.h"

namespace cudalint {

using Lines = std::vector<std::string>;

/// \p MayBeNull says that \p Buffer must be tested first.
Lines printBuffer(const CallSite &Site, FixBuilder &Builder,
                  const std::string &Buffer, bool MayBeNull = false);

/// Prints \p Buffer after each call of the link that \p Start creates. False
/// if the link may outlive \p Block, which holds the buffer.
bool printAfterLinkCalls(const CallSite &Start, FixBuilder &Builder,
                         const std::string &Buffer, const clang::Stmt &Block);

} // namespace cudalint
